// cairn_amgx_bench PROBLEM... times what an AMGX program does with a built-in problem that it holds on the device: the
// median of three runs after a warm-up, as in `cairn bench`.
#include <amgx_c.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <vector>

#include "problems/slice.hpp"

namespace {

using suite::Index;

constexpr double tolerance = 1e-8;
constexpr const char* settings =
    "exception_handling=1, solver=FGMRES, monitor_residual=1, convergence=RELATIVE_INI, use_scalar_norm=1, "
    "tolerance=1e-8, max_iters=500";

template <class T>
std::shared_ptr<T> on_device(const std::vector<T>& values) {
  T* array = nullptr;
  const std::size_t bytes = values.size() * sizeof(T);
  if (cudaMalloc(&array, bytes) != cudaSuccess ||
      cudaMemcpy(array, values.data(), bytes, cudaMemcpyDefault) != cudaSuccess) {
    throw std::runtime_error("cannot copy the problem to a CUDA device");
  }
  return {array, cudaFree};
}

// The suite's blocks are full.
struct DeviceSystem {
  DeviceSystem(const suite::Problem& problem, const suite::Slice& rows, const double* host_b)
      : side(problem.kind.unknowns_per_node),
        nodes(static_cast<int>(rows.rows / side)),
        blocks(static_cast<int>(rows.offsets[rows.rows] / side / side)) {
    std::vector<int> host_offsets(nodes + 1), host_columns(blocks);
    std::vector<double> host_values(rows.offsets[rows.rows]);
#pragma omp parallel for
    for (Index row = 0; row < rows.rows; ++row) {
      const Index first = rows.offsets[row / side * side] / side / side;
      for (Index k = 0; k < rows.offsets[row + 1] - rows.offsets[row]; ++k) {
        host_values[((first + k / side) * side + row % side) * side + k % side] = rows.values[rows.offsets[row] + k];
        if (row % side == 0)
          host_columns[first + k / side] = static_cast<int>(rows.columns[rows.offsets[row] + k] / side);
      }
    }
    for (Index node = 0; node <= nodes; ++node)
      host_offsets[node] = static_cast<int>(rows.offsets[node * side] / side / side);
    for (Index node = 0; problem.kind.locate != nullptr && node < nodes; ++node) {
      for (int axis = 0; axis < 3; ++axis) axes[axis].push_back(problem.kind.locate(problem.size, node)[axis]);
    }
    offsets = on_device(host_offsets);
    columns = on_device(host_columns);
    values = on_device(host_values);
    b = on_device(std::vector<double>(host_b, host_b + rows.rows));
  }

  int side, nodes, blocks;
  std::shared_ptr<int> offsets, columns;
  std::shared_ptr<double> values, b;
  std::array<std::vector<double>, 3> axes;
};

template <class Work>
double milliseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

struct Run {
  double total() const { return upload + setup + solve; }

  double upload = 0, setup = 0, solve = 0;
  int iterations = 0;
};

Run run_once(AMGX_resources_handle resources, AMGX_config_handle config, DeviceSystem& system, double* host_x) {
  AMGX_matrix_handle a = nullptr;
  AMGX_vector_handle b = nullptr, x = nullptr;
  AMGX_solver_handle solver = nullptr;
  AMGX_matrix_create(&a, resources, AMGX_mode_dDDI);
  AMGX_vector_create(&b, resources, AMGX_mode_dDDI);
  AMGX_vector_create(&x, resources, AMGX_mode_dDDI);
  AMGX_solver_create(&solver, resources, AMGX_mode_dDDI, config);
  Run run;
  run.upload = milliseconds([&] {
    AMGX_matrix_upload_all(a, system.nodes, system.blocks, system.side, system.side, system.offsets.get(),
                           system.columns.get(), system.values.get(), nullptr);
    auto& axes = system.axes;
    if (!axes[0].empty()) AMGX_matrix_attach_geometry(a, axes[0].data(), axes[1].data(), axes[2].data(), system.nodes);
    AMGX_vector_upload(b, system.nodes, system.side, system.b.get());
    AMGX_vector_set_zero(x, system.nodes, system.side);
  });
  run.setup = milliseconds([&] { AMGX_solver_setup(solver, a); });
  run.solve = milliseconds([&] { AMGX_solver_solve(solver, b, x); });
  AMGX_solver_get_iterations_number(solver, &run.iterations);
  if (host_x != nullptr) AMGX_vector_download(x, host_x);
  AMGX_solver_destroy(solver);
  AMGX_vector_destroy(x);
  AMGX_vector_destroy(b);
  AMGX_matrix_destroy(a);
  return run;
}

bool measure(AMGX_resources_handle resources, AMGX_config_handle config, const char* name) {
  const suite::Problem problem = suite::parse_problem(name, 1);
  const suite::Slice rows = suite::build_rows(problem, 0, problem.rows);
  const suite::Buffer<double> b = suite::build_right_hand_side(0, problem.rows);
  DeviceSystem system(problem, rows, b.get());
  std::vector<double> x(problem.rows);
  run_once(resources, config, system, x.data());
  std::array<Run, 3> runs;
  for (Run& run : runs) run = run_once(resources, config, system, nullptr);
  std::sort(runs.begin(), runs.end(), [](const Run& p, const Run& q) { return p.total() < q.total(); });

  const suite::SquaredNorms norms = suite::squared_norms(rows, b.get(), x.data());
  const double residual = std::sqrt(norms.residual / norms.right_hand_side);
  const Run& run = runs[1];
  std::printf("%-16s %10d %9.2f %9.2f %9.2f %9.2f %9.2e\n", name, run.iterations, run.upload, run.setup, run.solve,
              run.total(), residual);
  std::fflush(stdout);
  return residual <= tolerance;
}

}  // namespace

int main(int argc, char** argv) try {
  AMGX_config_handle config = nullptr;
  AMGX_resources_handle resources = nullptr;
  AMGX_SAFE_CALL(AMGX_config_create(&config, settings));
  AMGX_SAFE_CALL(AMGX_resources_create_simple(&resources, config));
  std::puts("problem          iterations upload ms  setup ms  solve ms  total ms  residual");
  bool solved = true;
  for (int k = 1; k < argc; ++k) solved = measure(resources, config, argv[k]) && solved;
  AMGX_resources_destroy(resources);
  AMGX_config_destroy(config);
  return solved ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
