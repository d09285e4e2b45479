// Assembles and solves on the caller's CUDA stream. Nothing but the answer ever reaches the host.
#include <cuda_runtime.h>

#include <vector>

#include "poisson.h"

namespace {

constexpr int entries = STENCIL * ROWS;
constexpr int skipped = 77;

void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  fprintf(stderr, "%s\n", cudaGetErrorString(error));
  exit(EXIT_FAILURE);
}

template <class T>
T* allocate(int count) {
  T* array = nullptr;
  check(cudaMalloc(&array, count * sizeof(T)));
  return array;
}

// Every row has the same number of slots. Spare ones add zero to the diagonal, since duplicates add up.
__global__ void assemble(int64_t* rows, int64_t* columns, double* values, double* f, double* u) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= ROWS) return;
  const int first = STENCIL * row;
  for (int k = first; k < first + STENCIL; ++k) {
    rows[k] = columns[k] = row;
    values[k] = 0;
  }
  poisson_row(row, &columns[first], &values[first]);
  f[row] = poisson_source(row);
  u[row] = 0;
}

}  // namespace

int main() {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    puts("skipped: there is no CUDA device");
    return skipped;
  }

  cudaStream_t stream;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  auto *rows = allocate<int64_t>(entries), *columns = allocate<int64_t>(entries);
  auto *values = allocate<double>(entries), *f = allocate<double>(ROWS), *u = allocate<double>(ROWS);
  assemble<<<(ROWS + 255) / 256, 256, 0, stream>>>(rows, columns, values, f, u);
  check(cudaGetLastError());

  // Cairn's work queues behind the kernel, so there is no need to wait for it.
  cairn_context* context;
  cairn_matrix* a;
  cairn_vector *b, *x;
  check(cairn_context_create("cuda:0", &context));
  check(cairn_context_set_stream(context, stream));
  check(cairn_matrix_create_coo(context, ROWS, ROWS, entries, rows, columns, values, 0, CAIRN_MEMORY_DEVICE, &a));
  check(cairn_vector_wrap(context, ROWS, f, &b));
  check(cairn_vector_wrap(context, ROWS, u, &x));

  cairn_solver* solver;
  check(cairn_solver_create(context, &solver));
  check(cairn_solver_setup(solver, a));
  check(cairn_solver_solve(solver, b, x));

  std::vector<double> answer(ROWS);
  check(cudaMemcpyAsync(answer.data(), u, ROWS * sizeof(double), cudaMemcpyDeviceToHost, stream));
  check(cudaStreamSynchronize(stream));

  cairn_solver_destroy(solver);
  cairn_vector_destroy(x);
  cairn_vector_destroy(b);
  cairn_matrix_destroy(a);
  cairn_context_destroy(context);
  for (void* array : std::vector<void*>{rows, columns, values, f, u}) check(cudaFree(array));
  check(cudaStreamDestroy(stream));
  return compare_with_solution(answer.data(), 0, ROWS, 1);
}
