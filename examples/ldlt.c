/* Factors the Poisson matrix once, with the values on one line of points fixed, and then adds A^-1 r to u in the other
 * rows, as a finite-element code does on its coarse space. */
#include "poisson.h"

static int64_t offsets[ROWS + 1], columns[STENCIL * ROWS];
static double values[STENCIL * ROWS], r[ROWS], u[ROWS];
static unsigned char is_free[ROWS];

int main(void) {
  for (int row = 0; row < ROWS; ++row) {
    offsets[row + 1] = offsets[row] + poisson_row(row, &columns[offsets[row]], &values[offsets[row]]);
    is_free[row] = row / SIDE != SIDE / 3;
    u[row] = is_free[row] ? 0 : poisson_solution(row);
  }
  for (int row = 0; row < ROWS; ++row) {
    r[row] = poisson_source(row);
    for (int64_t k = offsets[row]; k < offsets[row + 1]; ++k) r[row] -= values[k] * u[columns[k]];
  }

  cairn_context* context;
  cairn_matrix* a;
  cairn_ldlt* ldlt;
  check(cairn_context_create("auto", &context));
  check(cairn_matrix_create_csr(context, ROWS, ROWS, offsets, columns, values, 0, CAIRN_MEMORY_HOST, &a));
  check(cairn_ldlt_create(a, is_free, CAIRN_MEMORY_HOST, &ldlt));
  check(cairn_ldlt_apply(ldlt, 1, r, u, CAIRN_MEMORY_HOST));

  double rows, nonzeros;
  check(cairn_ldlt_get_statistic(ldlt, "rows", &rows));
  check(cairn_ldlt_get_statistic(ldlt, "nonzeros", &nonzeros));
  printf("L has %.0f rows and %.0f nonzeros\n", rows, nonzeros);

  cairn_ldlt_destroy(ldlt);
  cairn_matrix_destroy(a);
  cairn_context_destroy(context);
  return compare_with_solution(u, 0, ROWS, 1);
}
