#include "support.h"

int rank = 0, ranks = 1;
static int failures = 0;

void check_that(int holds, const char* text, const char* file, int line) {
  if (holds) return;
  printf("%s:%d: on rank %d, not true: %s\n", file, line, rank, text);
  ++failures;
}

int raised(HYPRE_Int flag) {
  HYPRE_ClearAllErrors();
  return flag & (HYPRE_ERROR_GENERIC | HYPRE_ERROR_MEMORY | HYPRE_ERROR_ARG | HYPRE_ERROR_CONV);
}

int run_tests(void (*const tests[])(void), int count) {
#ifndef HYPRE_SEQUENTIAL
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &ranks);
#endif
  HYPRE_Init();
  for (int k = 0; k < count; ++k) {
    tests[k]();
    check_that(raised(HYPRE_GetError()) == 0, "it leaves no error", "test", k);
  }
  CHECK(HYPRE_Finalize() == 0);
#ifndef HYPRE_SEQUENTIAL
  MPI_Finalize();
#endif
  return failures > 0;
}

HYPRE_IJMatrix new_matrix(int first_row, int rows, int first_column, int columns) {
  HYPRE_IJMatrix ij = NULL;
  HYPRE_IJMatrixCreate(WORLD, first_row, first_row + rows - 1, first_column, first_column + columns - 1, &ij);
  HYPRE_IJMatrixSetObjectType(ij, HYPRE_PARCSR);
  HYPRE_IJMatrixInitialize(ij);
  return ij;
}

Matrix assemble(HYPRE_IJMatrix ij) {
  void* object = NULL;
  HYPRE_IJMatrixAssemble(ij);
  HYPRE_IJMatrixGetObject(ij, &object);
  return (Matrix){ij, object};
}

HYPRE_Int set_entry(HYPRE_IJMatrix ij, int row, int column, double value) {
  return HYPRE_IJMatrixSetValues(ij, 1, &(int){1}, &row, &column, &value);
}

HYPRE_Int add_entry(HYPRE_IJMatrix ij, int row, int column, double value) {
  return HYPRE_IJMatrixAddToValues(ij, 1, &(int){1}, &row, &column, &value);
}

double entry(HYPRE_IJMatrix ij, int row, int column) {
  double value = NAN;
  HYPRE_IJMatrixGetValues(ij, 1, &(int){1}, &row, &column, &value);
  return value;
}

Vector new_vector(int first_row, int rows) {
  HYPRE_IJVector ij = NULL;
  void* object = NULL;
  HYPRE_IJVectorCreate(WORLD, first_row, first_row + rows - 1, &ij);
  HYPRE_IJVectorSetObjectType(ij, HYPRE_PARCSR);
  HYPRE_IJVectorInitialize(ij);
  HYPRE_IJVectorGetObject(ij, &object);
  return (Vector){ij, object};
}

double element(Vector vector, int row) {
  double value = NAN;
  HYPRE_IJVectorGetValues(vector.ij, 1, &row, &value);
  return value;
}

double grid_entry(const Grid* grid, int row, int column) {
  if (column == row) return 4 + grid->shift + grid->wind;
  if (abs(column - row) == side) return -1;
  if (abs(column - row) != 1 || column / side != row / side) return 0;
  return column < row ? -1 - grid->wind : -1;
}

double right_side(int row) { return 1 + sin(row); }

static int grid_start(int of_rank) { return grid_rows * (ranks > 2 && of_rank == 2 ? 1 : of_rank) / ranks; }

Grid new_grid(int origin, double shift, double wind) {
  Grid grid = {.origin = origin, .first = grid_start(rank), .shift = shift, .wind = wind};
  grid.rows = grid_start(rank + 1) - grid.first;
  const int first = origin + grid.first;
  HYPRE_IJMatrix ij = new_matrix(first, grid.rows, first, grid.rows);
  grid.b = new_vector(first, grid.rows);
  grid.x = new_vector(first, grid.rows);
  for (int row = grid.first; row < grid.first + grid.rows; ++row) {
    for (int column = 0; column < grid_rows; ++column) {
      const double value = grid_entry(&grid, row, column);
      if (value != 0) set_entry(ij, origin + row, origin + column, value);
    }
    HYPRE_IJVectorSetValues(grid.b.ij, 1, &(int){origin + row}, &(double){right_side(row)});
  }
  grid.a = assemble(ij);
  HYPRE_IJVectorAssemble(grid.b.ij);
  HYPRE_IJVectorAssemble(grid.x.ij);
  return grid;
}

double grid_residual(const Grid* grid) {
  double x[grid_rows] = {0}, residual = 0, norm = 0;
  HYPRE_IJVectorGetValues(grid->x.ij, grid->rows, NULL, x + grid->first);
#ifndef HYPRE_SEQUENTIAL
  MPI_Allreduce(MPI_IN_PLACE, x, grid_rows, MPI_DOUBLE, MPI_SUM, WORLD);
#endif
  for (int row = 0; row < grid_rows; ++row) {
    double left = right_side(row);
    for (int column = row < side ? 0 : row - side; column <= row + side && column < grid_rows; ++column) {
      left -= grid_entry(grid, row, column) * x[column];
    }
    residual += left * left;
    norm += right_side(row) * right_side(row);
  }
  return sqrt(residual / norm);
}

void destroy_grid(const Grid* grid) {
  HYPRE_IJMatrixDestroy(grid->a.ij);
  HYPRE_IJVectorDestroy(grid->b.ij);
  HYPRE_IJVectorDestroy(grid->x.ij);
}

HYPRE_Solver new_one_cycle(void) {
  HYPRE_Solver amg = NULL;
  HYPRE_BoomerAMGCreate(&amg);
  HYPRE_BoomerAMGSetTol(amg, 0);
  HYPRE_BoomerAMGSetMaxIter(amg, 1);
  return amg;
}
