/* IJ and ParCSR objects. Every check holds for hypre itself too. */
#include "support.h"

enum { row_origin = 7, column_origin = 100 };

static int row_of(int owner, int k) { return row_origin + 3 * (owner % ranks) + k; }
static int column_of(int owner, int k) { return column_origin + 4 * (owner % ranks) + k; }
static HYPRE_IJMatrix new_wide_matrix(void) { return new_matrix(row_of(rank, 0), 3, column_of(rank, 0), 4); }
/* hypre 2.26 crashes on entries for another rank unless rows and columns are dealt alike. */
static HYPRE_IJMatrix new_square_matrix(void) { return new_matrix(row_of(rank, 0), 3, row_of(rank, 0), 3); }

static void sets_and_adds_in_order(void) {
  HYPRE_IJMatrix a = new_wide_matrix();
  const int row = row_of(rank, 1), near = column_of(rank, 2), far = column_of(rank + 1, 0), other = column_of(rank, 3);
  add_entry(a, row, other, 8);
  add_entry(a, row, near, 1);
  set_entry(a, row, far, 5);
  set_entry(a, row, near, 2);
  add_entry(a, row, near, 0.5);
  set_entry(a, row, far, 6);
  add_entry(a, row, other, -8);
  assemble(a);
  CHECK(entry(a, row, near) == 2.5 && entry(a, row, far) == 6 && entry(a, row, other) == 0);
  CHECK(entry(a, row, column_of(rank, 1)) == 0);

  int rows[] = {row, row - 1}, lengths[2] = {-1, -1}, range[4];
  HYPRE_IJMatrixGetRowCounts(a, 2, rows, lengths);
  CHECK(lengths[0] == 3 && lengths[1] == 0);
  HYPRE_IJMatrixGetLocalRange(a, range, range + 1, range + 2, range + 3);
  CHECK(range[0] == row - 1 && range[1] == row + 1 && range[2] == near - 2 && range[3] == other);
  HYPRE_IJMatrixDestroy(a);
}

static void takes_several_rows_at_once(void) {
  HYPRE_IJMatrix a = new_wide_matrix();
  int rows[] = {row_of(rank, 2), row_of(rank, 0)}, lengths[] = {2, 1}, starts[] = {1, 0};
  int columns[] = {column_of(rank, 3), column_of(rank, 1), column_of(rank, 0)};
  const double values[] = {1, 2, 4};
  HYPRE_IJMatrixSetValues(a, 2, lengths, rows, columns, values);
  HYPRE_IJMatrixAddToValues2(a, 2, lengths, rows, starts, columns, values);
  HYPRE_IJMatrixAddToValues(a, 2, NULL, rows, columns, values);
  assemble(a);
  double found[3];
  HYPRE_IJMatrixGetValues(a, 2, lengths, rows, columns, found);
  CHECK(found[0] == 2 && found[1] == 4 && found[2] == 4);
  CHECK(entry(a, rows[0], columns[2]) == 4 && entry(a, rows[1], columns[0]) == 1 && entry(a, rows[1], columns[1]) == 2);
  HYPRE_IJMatrixDestroy(a);
}

/* Each row gets falling columns, and then the same again. Rows come in rising order, and then in falling order. */
static void takes_entries_in_any_order(void) {
  enum { rows = 5, longest = 600 };
  const int lengths[rows] = {3, 0, longest, 7, 0}, first = rows * rank, first_column = longest * rank;
  for (int falling = 0; falling < 2; ++falling) {
    HYPRE_IJMatrix a = new_matrix(first, rows, first_column, longest);
    for (int step = 0; step < rows; ++step) {
      const int i = falling ? rows - 1 - step : step;
      for (int j = lengths[i] - 1; j >= 0; --j) set_entry(a, first + i, first_column + j, j);
      for (int j = lengths[i] - 1; j >= 0; --j) add_entry(a, first + i, first_column + j, 1000 * i);
    }
    assemble(a);
    for (int i = 0; i < rows; ++i) {
      int length = -1;
      HYPRE_IJMatrixGetRowCounts(a, 1, (int[]){first + i}, &length);
      CHECK(length == lengths[i]);
      for (int j = 0; j < lengths[i]; ++j) CHECK(entry(a, first + i, first_column + j) == j + 1000 * i);
    }
    HYPRE_IJMatrixDestroy(a);
  }
}

static double row_sum(Matrix a, int row) {
  const Vector x = new_vector(row_of(rank, 0), 3), y = new_vector(row_of(rank, 0), 3);
  HYPRE_ParVectorSetConstantValues(x.par, 1);
  HYPRE_ParCSRMatrixMatvec(1, a.par, x.par, 0, y.par);
  const double sum = element(y, row);
  HYPRE_IJVectorDestroy(x.ij);
  HYPRE_IJVectorDestroy(y.ij);
  return sum;
}

static void a_new_entry_that_comes_twice_in_a_call_counts_twice(void) {
  HYPRE_IJMatrix ij = new_square_matrix();
  const int row = row_of(rank, 0), twice[] = {row + 1, row + 1};
  HYPRE_IJMatrixSetValues(ij, 1, &(int){2}, &row, twice, (double[]){1, 2});
  set_entry(ij, row + 1, row + 1, 16);
  HYPRE_IJMatrixSetValues(ij, 1, &(int){2}, twice, twice, (double[]){4, 8});
  set_entry(ij, -1, row, 32);
  const Matrix a = assemble(ij);
  CHECK(row_sum(a, row) == 3);
  CHECK(row_sum(a, row + 1) == 8);
  HYPRE_IJMatrixDestroy(ij);
}

static void gives_whole_rows(void) {
  HYPRE_IJMatrix ij = new_square_matrix();
  const int row = row_of(rank, 0), from_0 = row - row_origin;
  set_entry(ij, row, row, 1);
  set_entry(ij, row, row + 2, 2);
  set_entry(ij, row + 2, row_of(rank + 1, 1), 4);
  const Matrix a = assemble(ij);
  int lengths[] = {0, 0, 4}, columns[4], length = 0, *lent_columns = NULL;
  double values[4], *lent_values = NULL;
  HYPRE_IJMatrixGetValues(ij, -3, lengths, (int[]){row + 2, row + 1, row}, columns, values);
  CHECK(lengths[0] == 1 && lengths[1] == 0 && lengths[2] == 2);
  CHECK(columns[0] == row_of(rank + 1, 1) - row_origin && columns[1] == from_0 && columns[2] == from_0 + 2);
  CHECK(values[0] == 4 && values[1] == 1 && values[2] == 2);

  CHECK(hypre_ParCSRMatrixFirstRowIndex(a.par) == from_0 && hypre_ParCSRMatrixLastRowIndex(a.par) == from_0 + 2);
  CHECK(HYPRE_ParCSRMatrixGetRow(a.par, from_0, &length, &lent_columns, &lent_values) == 0);
  CHECK(entry(ij, row + 2, row_of(rank + 1, 1)) == 4);
  CHECK(length == 2 && lent_columns[1] == from_0 + 2 && lent_values[0] == 1 && lent_values[1] == 2);
  CHECK(HYPRE_ParCSRMatrixRestoreRow(a.par, from_0, &length, &lent_columns, &lent_values) == 0);
  CHECK_RAISES(HYPRE_ParCSRMatrixRestoreRow(a.par, from_0, NULL, NULL, NULL), HYPRE_ERROR_GENERIC);
  HYPRE_IJMatrixDestroy(ij);
}

static void reads_rows_between_changes(void) {
  const Grid grid = new_grid(0, 0, 0.5);
  for (int row = grid.first; row < grid.first + grid.rows; ++row) {
    if (row % 50 == 0) set_entry(grid.a.ij, row, row, -row);
    int length = 0, *columns = NULL;
    double* values = NULL;
    HYPRE_ParCSRMatrixGetRow(grid.a.par, row, &length, &columns, &values);
    CHECK(length == 5 - (row < side || row >= grid_rows - side) - (row % side == 0 || row % side == side - 1));
    for (int k = 0; k < length; ++k) {
      CHECK(values[k] == (row % 50 == 0 && columns[k] == row ? -row : grid_entry(&grid, row, columns[k])));
    }
    HYPRE_ParCSRMatrixRestoreRow(grid.a.par, row, &length, &columns, &values);
  }
  destroy_grid(&grid);
}

static void adds_across_ranks_and_again(void) {
  HYPRE_IJMatrix a = new_square_matrix();
  const int row = row_of(rank, 0), column = row_of(0, 1);
  for (int owner = 0; owner < ranks; ++owner) {
    if (owner != rank) add_entry(a, row_of(owner, 0), column, 10);
  }
  if (ranks > 1) set_entry(a, row_of(rank + 1, 2), column, 99);
  set_entry(a, row, column, 1);
  assemble(a);
  const double first_sum = 1 + 10 * (ranks - 1);
  CHECK(entry(a, row, column) == first_sum);
  CHECK(entry(a, row_of(rank, 2), column) == 0);

  HYPRE_IJMatrixInitialize(a);
  add_entry(a, row_of(rank + 1, 0), column, 0.25);
  assemble(a);
  CHECK(entry(a, row, column) == first_sum + 0.25);

  HYPRE_IJMatrixSetConstantValues(a, 3);
  HYPRE_IJMatrixInitialize(a);
  add_entry(a, row, column, 1);
  assemble(a);
  CHECK(entry(a, row, column) == 4);
  HYPRE_IJMatrixDestroy(a);
}

static void fills_vectors(void) {
  const int first = row_of(rank, 0);
  const Vector x = new_vector(first, 3);
  CHECK(element(x, first + 2) == 0);
  HYPRE_IJVectorAddToValues(x.ij, 2, (int[]){first, row_of(rank + 1, 2)}, (double[]){9, 0.5});
  HYPRE_IJVectorSetValues(x.ij, 2, NULL, (double[]){1, 2});
  HYPRE_IJVectorAddToValues(x.ij, 2, (int[]){first + 1, first + 1}, (double[]){4, 8});
  if (ranks > 1) HYPRE_IJVectorSetValues(x.ij, 1, (int[]){row_of(rank + 1, 0)}, (double[]){99});
  HYPRE_IJVectorAssemble(x.ij);
  CHECK(element(x, first) == 1 && element(x, first + 1) == 14 && element(x, first + 2) == 0.5);

  HYPRE_IJVectorInitialize(x.ij);
  HYPRE_IJVectorAddToValues(x.ij, 1, (int[]){row_of(rank + 1, 1)}, (double[]){2});
  HYPRE_IJVectorAssemble(x.ij);
  CHECK(element(x, first) == 1 && element(x, first + 1) == 16 && element(x, first + 2) == 0.5);
  HYPRE_IJVectorDestroy(x.ij);
}

static void vectors_skip_what_is_not_theirs(void) {
  const int first = row_of(rank, 0);
  const Vector x = new_vector(first, 3);
  CHECK(HYPRE_IJVectorSetValues(x.ij, 4, NULL, (double[]){1, 2, 3, 99}) == 0);
  CHECK(HYPRE_IJVectorAddToValues(x.ij, 4, NULL, (double[]){10, 10, 10, 99}) == 0);
  CHECK(HYPRE_IJVectorSetValues(x.ij, 2, (int[]){-1, first + 1}, (double[]){99, 5}) == 0);
  HYPRE_IJVectorAssemble(x.ij);
  CHECK(element(x, first) == 11 && element(x, first + 1) == 5 && element(x, first + 2) == 13);
  HYPRE_IJVectorDestroy(x.ij);
}

static void multiplies(void) {
  HYPRE_IJMatrix ij = new_wide_matrix();
  const int row = row_of(rank, 1), column = column_of(rank, 3), next = (rank + 1) % ranks;
  set_entry(ij, row, column_of(next, 3), 2);
  const Matrix a = assemble(ij);
  const Vector x = new_vector(column_of(rank, 0), 4), y = new_vector(row_of(rank, 0), 3);
  HYPRE_ParVectorSetConstantValues(x.par, rank + 1);
  HYPRE_ParVectorSetConstantValues(y.par, 5);
  HYPRE_ParCSRMatrixMatvec(3, a.par, x.par, -1, y.par);
  CHECK(element(y, row) == 6 * (next + 1) - 5 && element(y, row + 1) == -5);
  HYPRE_ParCSRMatrixMatvecT(1, a.par, y.par, 0, x.par);
  CHECK(element(x, column) == 2 * (6 * (rank + 1) - 5) && element(x, column - 1) == 0);

  /* With no assembly in between. */
  set_entry(ij, row, column_of(next, 3), 7);
  HYPRE_ParVectorSetConstantValues(y.par, 1);
  HYPRE_ParCSRMatrixMatvecT(1, a.par, y.par, 0, x.par);
  CHECK(element(x, column) == 7);

  int size[2], range[4];
  HYPRE_ParCSRMatrixGetDims(a.par, size, size + 1);
  CHECK(size[0] == 3 * ranks && size[1] == 4 * ranks);
  HYPRE_ParCSRMatrixGetLocalRange(a.par, range, range + 1, range + 2, range + 3);
  CHECK(range[0] == 3 * rank && range[1] == 3 * rank + 2 && range[2] == 4 * rank && range[3] == 4 * rank + 3);
  HYPRE_IJVectorDestroy(x.ij);
  HYPRE_IJVectorDestroy(y.ij);
  HYPRE_IJMatrixDestroy(ij);
}

static void combines_vectors(void) {
  HYPRE_ParVector x, y;
  double product = 0, last = 0;
  HYPRE_ParVectorCreate(WORLD, 10, NULL, &x);
  HYPRE_ParVectorCreate(WORLD, 10, NULL, &y);
  HYPRE_ParVectorInitialize(x);
  HYPRE_ParVectorInitialize(y);
  HYPRE_ParVectorSetConstantValues(x, 2);
  HYPRE_ParVectorScale(1.5, x);
  HYPRE_ParVectorSetRandomValues(y, 1);
  HYPRE_ParVectorInnerProd(y, y, &product);
  CHECK(product > 0 && product < 10);
  HYPRE_ParVectorCopy(x, y);
  HYPRE_ParVectorAxpy(-3, x, y);
  HYPRE_ParVectorInnerProd(x, y, &product);
  CHECK(product == 10 * 3 * -6);
  if (rank == ranks - 1) CHECK(HYPRE_ParVectorGetValues(y, 1, (int[]){9}, &last) == 0 && last == -6);
  HYPRE_ParVectorDestroy(x);
  HYPRE_ParVectorDestroy(y);
}

static FILE* open_part(const char* stem, const char* mode) {
  char path[32];
  snprintf(path, sizeof path, "%s.%05d", stem, rank);
  return fopen(path, mode);
}

static void reads_and_prints(void) {
  const int row = row_of(rank, 0), shared = row_of(0, 2), from_0 = row - row_origin;
  FILE* file = open_part("given.a", "w");
  fprintf(file, "%d %d %d %d\n%d %d 99\n", row, row + 2, row, row + 2, row + 1, shared);
  fprintf(file, "%d %d 1.5\n", row + 1, shared); /* the later line stands */
  if (ranks > 1) fprintf(file, "%d %d 0.25\n", row_of(rank + 1, 1), shared);
  fclose(file);
  file = open_part("given.b", "w");
  fprintf(file, "%d %d\n%d -2e-3\n", row, row + 2, row + 2);
  fclose(file);

  HYPRE_IJMatrix a;
  Vector b;
  const double sum = ranks > 1 ? 1.75 : 1.5;
  HYPRE_IJMatrixRead("given.a", WORLD, HYPRE_PARCSR, &a);
  HYPRE_IJVectorRead("given.b", WORLD, HYPRE_PARCSR, &b.ij);
  CHECK(entry(a, row + 1, shared) == sum && element(b, row) == 0 && element(b, row + 2) == -2e-3);
  HYPRE_IJMatrixPrint(a, "printed.a");
  HYPRE_IJVectorPrint(b.ij, "printed.b");

  int n[6];
  double values[3];
  file = open_part("printed.a", "r");
  CHECK(fscanf(file, "%d %d %d %d %d %d %lf %*s", n, n + 1, n + 2, n + 3, n + 4, n + 5, values) == 7 && feof(file));
  CHECK(memcmp(n, (int[]){from_0, from_0 + 2, from_0, from_0 + 2, from_0 + 1, 2}, sizeof n) == 0);
  CHECK(values[0] == sum);
  fclose(file);
  file = open_part("printed.b", "r");
  CHECK(fscanf(file, "%d %d %d %lf %*d %*f %d %lf", n, n + 1, n + 2, values, n + 3, values + 1) == 6);
  CHECK(n[0] == row && n[1] == row + 2 && n[2] == row && values[0] == 0 && n[3] == row + 2 && values[1] == -2e-3);
  fclose(file);
  HYPRE_IJMatrixDestroy(a);
  HYPRE_IJVectorDestroy(b.ij);
}

static void keeps_errors_until_cleared(void) {
  HYPRE_Solver amg = new_one_cycle();
  char text[128];
  const HYPRE_Int flag = HYPRE_BoomerAMGSetStrongThreshold(amg, 1.5);
  CHECK(HYPRE_CheckError(flag, HYPRE_ERROR_ARG) && !HYPRE_CheckError(flag, HYPRE_ERROR_CONV));
  CHECK(HYPRE_GetErrorArg() == 2);
  CHECK(HYPRE_BoomerAMGSetStrongThreshold(amg, 0.5) == flag && HYPRE_GetError() == flag);
  HYPRE_DescribeError(flag, text);
  CHECK(strstr(text, "argument 2") != NULL);
  HYPRE_ClearError(HYPRE_ERROR_ARG);
  CHECK_RAISES(HYPRE_GetError(), 0);
  CHECK_RAISES(HYPRE_IJMatrixAssemble(NULL), HYPRE_ERROR_ARG);
  HYPRE_BoomerAMGDestroy(amg);
}

int main(void) {
  void (*const tests[])(void) = {sets_and_adds_in_order,
                                 takes_several_rows_at_once,
                                 takes_entries_in_any_order,
                                 a_new_entry_that_comes_twice_in_a_call_counts_twice,
                                 gives_whole_rows,
                                 reads_rows_between_changes,
                                 adds_across_ranks_and_again,
                                 fills_vectors,
                                 vectors_skip_what_is_not_theirs,
                                 multiplies,
                                 combines_vectors,
                                 reads_and_prints,
                                 keeps_errors_until_cleared};
  return run_tests(tests, COUNT(tests));
}
