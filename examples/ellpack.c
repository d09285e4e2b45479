/* Converts complex triplets to ELLPACK, on the GPU if there is one, multiplies with the result, and reads its arrays.
 * The matrix is the Poisson problem's with an imaginary shift, A + i s I. */
#include <complex.h>

#include "poisson.h"

int main(void) {
  const double complex shift = 30 * I, one = 1, minus_one = -1;
  static int64_t rows[(STENCIL + 1) * ROWS], columns[(STENCIL + 1) * ROWS];
  static double complex values[(STENCIL + 1) * ROWS], u[ROWS], r[ROWS];
  int64_t count = 0;
  for (int row = 0; row < ROWS; ++row) {
    double stencil[STENCIL];
    const int length = poisson_row(row, &columns[count], stencil);
    columns[count + length] = row; /* the shift is a second term of the diagonal */
    for (int k = 0; k <= length; ++k, ++count) {
      rows[count] = row;
      values[count] = k < length ? stencil[k] : shift;
    }
    u[row] = poisson_solution(row);
    r[row] = poisson_source(row) + shift * u[row];
  }

  cairn_context* context;
  cairn_ell* a;
  check(cairn_context_create("auto", &context));
  check(cairn_ell_create(context, "complex_double", "plain", 0, ROWS, ROWS, count, rows, columns, values, 0,
                         CAIRN_MEMORY_HOST, &a));
  check(cairn_ell_apply(a, &minus_one, u, &one, r, CAIRN_MEMORY_HOST)); /* r -= A u */

  /* A kernel of the caller's would index the arrays of cairn_ell_get_array in the same way. */
  int64_t leading, slots;
  check(cairn_ell_get_size(a, "leading_dimension", &leading));
  check(cairn_ell_get_size(a, "slots", &slots));
  static int32_t diagonals[ROWS];
  double complex* stored = malloc((size_t)slots * sizeof *stored);
  check(cairn_ell_copy_array(a, "diagonals", diagonals, CAIRN_MEMORY_HOST));
  check(cairn_ell_copy_array(a, "values", stored, CAIRN_MEMORY_HOST));
  double error = 0;
  for (int row = 0; row < ROWS; ++row)
    error += cabs(r[row]) + fabs(cimag(stored[diagonals[row] * leading + row] - shift));
  printf("%lld triplets in %lld slots; the error is %.1e\n", (long long)count, (long long)slots, error);

  free(stored);
  cairn_ell_destroy(a);
  cairn_context_destroy(context);
  return error < 1e-6 ? EXIT_SUCCESS : EXIT_FAILURE;
}
