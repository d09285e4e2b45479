/* Each rank assembles a run of rows, with global column numbers, and gets back its part of the solution. */
#include <cairn_mpi.h>

#include "poisson.h"

int main(int argc, char** argv) {
  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  const int64_t first = (int64_t)ROWS * rank / ranks, count = (int64_t)ROWS * (rank + 1) / ranks - first;
  static int64_t offsets[ROWS + 1], columns[STENCIL * ROWS];
  static double values[STENCIL * ROWS], f[ROWS], u[ROWS];
  for (int64_t i = 0; i < count; ++i) {
    offsets[i + 1] = offsets[i] + poisson_row(first + i, &columns[offsets[i]], &values[offsets[i]]);
    f[i] = poisson_source(first + i);
  }

  cairn_context* context;
  cairn_matrix* a;
  cairn_vector *b, *x;
  check(cairn_context_create_mpi("auto", MPI_COMM_WORLD, &context));
  check(cairn_matrix_create_csr(context, count, count, offsets, columns, values, 0, CAIRN_MEMORY_HOST, &a));
  check(cairn_vector_create(context, count, &b));
  check(cairn_vector_create(context, count, &x));
  check(cairn_vector_set_values(b, f, CAIRN_MEMORY_HOST));

  cairn_solver* solver;
  check(cairn_solver_create(context, &solver));
  check(cairn_solver_setup(solver, a));
  check(cairn_solver_solve(solver, b, x));
  check(cairn_vector_get_values(x, u, CAIRN_MEMORY_HOST));

  cairn_solver_destroy(solver);
  cairn_vector_destroy(x);
  cairn_vector_destroy(b);
  cairn_matrix_destroy(a);
  cairn_context_destroy(context);
  MPI_Finalize();
  return compare_with_solution(u, first, count, 1);
}
