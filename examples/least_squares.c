/* Finds the heights of survey marks from measured differences between them, by least squares: CG on A^T A x = A^T b,
 * with a dynamic matrix's two products and all vectors in the back end's memory. One measurement is a blunder. It
 * shows in the residual, its row is erased, and the second solve finds the true heights. */
#include "poisson.h"

enum { MARKS = 500, SIGHTS = 6 * MARKS, EQUATIONS = SIGHTS + 1, BLUNDER = 1234 };

typedef struct {
  cairn_dynamic* a;
  double* between; /* A x */
} NormalEquations;

static int apply_normal(const double* x, double* y, void* user) {
  const NormalEquations* normal = user;
  return cairn_dynamic_apply(normal->a, x, normal->between, CAIRN_MEMORY_DEVICE) ||
         cairn_dynamic_apply_transpose(normal->a, normal->between, y, CAIRN_MEMORY_DEVICE);
}

static int apply_diagonal(const double* x, double* y, void* matrix) {
  return cairn_dynamic_apply(matrix, x, y, CAIRN_MEMORY_DEVICE) != CAIRN_SUCCESS;
}

static double height(int64_t mark) { return 40 * sin(0.1 * (double)mark); }

/* The inverse of the diagonal of A^T A, which counts the equations of each mark. */
static cairn_dynamic* jacobi(cairn_context* context, const int64_t* columns, int count) {
  static int64_t marks[MARKS];
  static double weights[MARKS];
  for (int k = 0; k < count; ++k) weights[columns[k]] += 1;
  for (int mark = 0; mark < MARKS; ++mark) {
    marks[mark] = mark;
    weights[mark] = 1 / weights[mark];
  }
  cairn_dynamic* matrix;
  check(cairn_dynamic_create(context, "double", MARKS, MARKS, &matrix));
  check(cairn_dynamic_set(matrix, MARKS, marks, marks, weights, 0, CAIRN_MEMORY_HOST));
  return matrix;
}

/* Returns the largest error of a height. */
static double fit(cairn_context* context, cairn_solver* solver, const cairn_dynamic* a, const double* b, double* x) {
  static double right_side[MARKS];
  cairn_vector *given, *found;
  check(cairn_dynamic_apply_transpose(a, b, right_side, CAIRN_MEMORY_HOST));
  check(cairn_vector_create(context, MARKS, &given));
  check(cairn_vector_create(context, MARKS, &found));
  check(cairn_vector_set_values(given, right_side, CAIRN_MEMORY_HOST));
  check(cairn_solver_solve(solver, given, found));
  check(cairn_vector_get_values(found, x, CAIRN_MEMORY_HOST));
  cairn_vector_destroy(found);
  cairn_vector_destroy(given);
  double error = 0;
  for (int mark = 0; mark < MARKS; ++mark) error = fmax(error, fabs(x[mark] - height(mark)));
  printf("the heights are off by up to %.1e\n", error);
  return error;
}

int main(void) {
  /* Sight s has the entries 2 s and 2 s + 1. The last equation puts mark 0 at height 0. */
  static int64_t rows[2 * SIGHTS + 1], columns[2 * SIGHTS + 1];
  static double values[2 * SIGHTS + 1], b[EQUATIONS], x[MARKS], fitted[EQUATIONS];
  for (int k = 0; k <= 2 * SIGHTS; ++k) {
    const int sight = k / 2, reach = 1 + 7 * (sight / MARKS) * (sight / MARKS);
    rows[k] = sight;
    columns[k] = (sight + k % 2 * reach) % MARKS;
    values[k] = k % 2 == 0 ? 1 : -1;
    b[sight] += values[k] * height(columns[k]);
  }
  b[BLUNDER] += 10;

  cairn_context* context;
  cairn_vector* between;
  NormalEquations normal;
  check(cairn_context_create("auto", &context));
  check(cairn_dynamic_create(context, "double", EQUATIONS, MARKS, &normal.a));
  check(cairn_dynamic_insert(normal.a, 2 * SIGHTS + 1, rows, columns, values, 0, CAIRN_MEMORY_HOST));
  check(cairn_vector_create(context, EQUATIONS, &between));
  check(cairn_vector_get_array(between, &normal.between));

  cairn_solver* solver;
  cairn_dynamic* preconditioner = jacobi(context, columns, 2 * SIGHTS + 1);
  check(cairn_solver_create(context, &solver));
  check(cairn_solver_set_option(solver, "krylov", "cg"));
  check(cairn_solver_set_option(solver, "tolerance", "1e-12"));
  check(cairn_solver_set_operator(solver, apply_normal, &normal));
  check(cairn_solver_set_preconditioner(solver, apply_diagonal, preconditioner));
  fit(context, solver, normal.a, b, x);

  check(cairn_dynamic_apply(normal.a, x, fitted, CAIRN_MEMORY_HOST));
  int64_t worst = 0;
  for (int sight = 0; sight < SIGHTS; ++sight) {
    if (fabs(fitted[sight] - b[sight]) > fabs(fitted[worst] - b[worst])) worst = sight;
  }
  printf("sight %lld fits worst, and is dropped\n", (long long)worst);
  check(cairn_dynamic_erase(normal.a, 2, &rows[2 * worst], &columns[2 * worst], 0, CAIRN_MEMORY_HOST));
  const double error = fit(context, solver, normal.a, b, x);

  cairn_solver_destroy(solver);
  cairn_dynamic_destroy(preconditioner);
  cairn_dynamic_destroy(normal.a);
  cairn_vector_destroy(between);
  cairn_context_destroy(context);
  return error < 1e-6 ? EXIT_SUCCESS : EXIT_FAILURE;
}
