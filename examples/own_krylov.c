/* A conjugate gradient loop of the caller's own, with one AMG cycle as its preconditioner. The loop works on host
 * arrays, so it takes the host back end; a loop of GPU kernels would wrap device arrays in the same way. */
#include "poisson.h"

enum { MAX_ITERATIONS = 50 };

static double dot(const double* a, const double* b) {
  double sum = 0;
  for (int i = 0; i < ROWS; ++i) sum += a[i] * b[i];
  return sum;
}

int main(void) {
  static int64_t offsets[ROWS + 1], columns[STENCIL * ROWS];
  static double values[STENCIL * ROWS], u[ROWS], r[ROWS], z[ROWS], p[ROWS], ap[ROWS];
  for (int row = 0; row < ROWS; ++row) {
    offsets[row + 1] = offsets[row] + poisson_row(row, &columns[offsets[row]], &values[offsets[row]]);
    r[row] = poisson_source(row);
  }

  cairn_context* context;
  cairn_matrix* a;
  cairn_solver* amg;
  cairn_vector *wrapped_r, *wrapped_z;
  check(cairn_context_create("host", &context));
  check(cairn_matrix_create_csr(context, ROWS, ROWS, offsets, columns, values, 0, CAIRN_MEMORY_HOST, &a));
  check(cairn_solver_create(context, &amg));
  check(cairn_solver_setup(amg, a));
  check(cairn_vector_wrap(context, ROWS, r, &wrapped_r));
  check(cairn_vector_wrap(context, ROWS, z, &wrapped_z));

  const double goal = 1e-16 * dot(r, r);
  double former_rz = 1;
  int iterations = 0;
  for (; iterations < MAX_ITERATIONS && dot(r, r) > goal; ++iterations) {
    check(cairn_solver_apply(amg, wrapped_r, wrapped_z)); /* z = M r */
    const double rz = dot(r, z);
    for (int i = 0; i < ROWS; ++i) p[i] = z[i] + rz / former_rz * p[i];
    for (int i = 0; i < ROWS; ++i) {
      ap[i] = 0;
      for (int64_t k = offsets[i]; k < offsets[i + 1]; ++k) ap[i] += values[k] * p[columns[k]];
    }
    const double step = rz / dot(p, ap);
    for (int i = 0; i < ROWS; ++i) {
      u[i] += step * p[i];
      r[i] -= step * ap[i];
    }
    former_rz = rz;
  }
  printf("%d iterations\n", iterations);

  cairn_vector_destroy(wrapped_z);
  cairn_vector_destroy(wrapped_r);
  cairn_solver_destroy(amg);
  cairn_matrix_destroy(a);
  cairn_context_destroy(context);
  return compare_with_solution(u, 0, ROWS, 1);
}
