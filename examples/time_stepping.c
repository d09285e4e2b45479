/* Implicit Euler steps of u_t = k(t) (u_xx + u_yy) + g. The matrix I / dt + k(t) L keeps its pattern, so each step only
 * hands over new values and refreshes the preconditioner. g is such that u is t times the Poisson solution. */
#include "poisson.h"

enum { STEPS = 10 };
static const double dt = 0.1;

static int64_t offsets[ROWS + 1], columns[STENCIL * ROWS];
static double values[STENCIL * ROWS], rhs[ROWS], u[ROWS];

static void assemble(double t) {
  const double conductivity = 1 + 4 * t;
  for (int row = 0; row < ROWS; ++row) {
    offsets[row + 1] = offsets[row] + poisson_row(row, &columns[offsets[row]], &values[offsets[row]]);
    for (int64_t k = offsets[row]; k < offsets[row + 1]; ++k) values[k] *= conductivity;
    values[offsets[row]] += 1 / dt;
    rhs[row] = u[row] / dt + poisson_solution(row) + conductivity * t * poisson_source(row);
  }
}

int main(void) {
  cairn_context* context;
  cairn_matrix* a;
  cairn_vector *b, *x;
  cairn_solver* solver;
  assemble(0);
  check(cairn_context_create("auto", &context));
  check(cairn_matrix_create_csr(context, ROWS, ROWS, offsets, columns, values, 0, CAIRN_MEMORY_HOST, &a));
  check(cairn_vector_create(context, ROWS, &b));
  check(cairn_vector_create(context, ROWS, &x));
  check(cairn_solver_create(context, &solver));
  check(cairn_solver_setup(solver, a));

  for (int step = 1; step <= STEPS; ++step) {
    assemble(step * dt);
    check(cairn_matrix_set_values(a, values, CAIRN_MEMORY_HOST));
    check(cairn_solver_refresh(solver));
    check(cairn_vector_set_values(b, rhs, CAIRN_MEMORY_HOST));
    check(cairn_solver_solve(solver, b, x)); /* starts from the former step's x */
    check(cairn_vector_get_values(x, u, CAIRN_MEMORY_HOST));

    double iterations;
    check(cairn_solver_get_statistic(solver, "iterations", &iterations));
    printf("t = %.1f: %.0f iterations\n", step * dt, iterations);
  }

  cairn_solver_destroy(solver);
  cairn_vector_destroy(x);
  cairn_vector_destroy(b);
  cairn_matrix_destroy(a);
  cairn_context_destroy(context);
  return compare_with_solution(u, 0, ROWS, STEPS * dt);
}
