/* Solves a system that is assembled in host memory, on the GPU if there is one. */
#include "poisson.h"

int main(void) {
  static int64_t offsets[ROWS + 1], columns[STENCIL * ROWS];
  static double values[STENCIL * ROWS], f[ROWS], u[ROWS];
  for (int row = 0; row < ROWS; ++row) {
    offsets[row + 1] = offsets[row] + poisson_row(row, &columns[offsets[row]], &values[offsets[row]]);
    f[row] = poisson_source(row);
  }

  cairn_context* context;
  cairn_matrix* a;
  cairn_vector *b, *x;
  check(cairn_context_create("auto", &context));
  check(cairn_matrix_create_csr(context, ROWS, ROWS, offsets, columns, values, 0, CAIRN_MEMORY_HOST, &a));
  check(cairn_vector_create(context, ROWS, &b));
  check(cairn_vector_create(context, ROWS, &x));
  check(cairn_vector_set_values(b, f, CAIRN_MEMORY_HOST));

  cairn_solver* solver;
  check(cairn_solver_create(context, &solver));
  check(cairn_solver_set_option(solver, "tolerance", "1e-10"));
  check(cairn_solver_setup(solver, a));
  check(cairn_solver_solve(solver, b, x));
  check(cairn_vector_get_values(x, u, CAIRN_MEMORY_HOST));

  double iterations;
  check(cairn_solver_get_statistic(solver, "iterations", &iterations));
  printf("%.0f iterations\n", iterations);

  cairn_solver_destroy(solver);
  cairn_vector_destroy(x);
  cairn_vector_destroy(b);
  cairn_matrix_destroy(a);
  cairn_context_destroy(context);
  return compare_with_solution(u, 0, ROWS, 1);
}
