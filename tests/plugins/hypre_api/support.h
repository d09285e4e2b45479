/* Checks, and small systems built through hypre's interface alone. */
#ifndef CAIRN_TESTS_HYPRE_API_SUPPORT_H
#define CAIRN_TESTS_HYPRE_API_SUPPORT_H

#include <HYPRE.h>
#include <HYPRE_parcsr_ls.h>
#include <_hypre_IJ_mv.h>
#include <_hypre_parcsr_ls.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#ifdef HYPRE_SEQUENTIAL
#define WORLD 0
#else
#define WORLD MPI_COMM_WORLD
#endif

#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)
/* The call raises exactly these kinds of error. */
#define CHECK_RAISES(call, codes) check_that(raised(call) == (codes), #call " raises " #codes, __FILE__, __LINE__)
#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

extern int rank, ranks;

void check_that(int holds, const char* text, const char* file, int line);
/* The kinds of error in a flag. Clears the library's. */
int raised(HYPRE_Int flag);
/* A test that leaves an error behind fails. Returns the program's status. */
int run_tests(void (*const tests[])(void), int count);

typedef struct {
  HYPRE_IJMatrix ij;
  HYPRE_ParCSRMatrix par;
} Matrix;

typedef struct {
  HYPRE_IJVector ij;
  HYPRE_ParVector par;
} Vector;

/* Initialised, and still to be assembled. */
HYPRE_IJMatrix new_matrix(int first_row, int rows, int first_column, int columns);
Matrix assemble(HYPRE_IJMatrix ij);
HYPRE_Int set_entry(HYPRE_IJMatrix ij, int row, int column, double value);
HYPRE_Int add_entry(HYPRE_IJMatrix ij, int row, int column, double value);
double entry(HYPRE_IJMatrix ij, int row, int column);

Vector new_vector(int first_row, int rows);
double element(Vector vector, int row);

/* Five points on a square grid, with `shift` added to the diagonal, and `wind` upwinded along one axis. */
enum { side = 24, grid_rows = side * side };
typedef struct {
  int origin, first, rows; /* `first` counts from 0, and the IJ numbering from `origin` */
  double shift, wind;
  Matrix a;
  Vector b, x;
} Grid;

/* The second of three or more ranks gets no rows. */
Grid new_grid(int origin, double shift, double wind);
double grid_entry(const Grid* grid, int row, int column);
double right_side(int row);
/* |b - A x| / |b|, from the formulas and the entries of x. */
double grid_residual(const Grid* grid);
void destroy_grid(const Grid* grid);

#define SYSTEM(grid) (grid).a.par, (grid).b.par, (grid).x.par

/* Set as a preconditioner is. */
HYPRE_Solver new_one_cycle(void);

#endif
