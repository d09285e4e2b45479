#include "tests/plugins/amgx_api/support.hpp"

#include <cmath>

#ifdef CAIRN_HAS_MPI
#include <mpi.h>
#endif

namespace amgx_test {

int rank = 0, ranks = 1;
std::string printed;

namespace {

#ifdef CAIRN_HAS_MPI
MPI_Comm world = MPI_COMM_WORLD;
void* const communicator = &world;
void add_up(Values& values) {
  MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_DOUBLE, MPI_SUM, world);
}
#else
void* const communicator = nullptr;
void add_up(Values& /*values*/) {}
#endif

void append_block(Problem& problem, int column, double weight) {
  problem.columns.push_back(column);
  for (int i = 0; i < problem.block_size; ++i) {
    for (int j = 0; j < problem.block_size; ++j) problem.values.push_back(weight * (i == j ? 1 : i < j ? 0.125 : 0));
  }
}

}  // namespace

double sum(double value) {
  Values values = {value};
  add_up(values);
  return values[0];
}

std::string scratch_path(const std::string& name) { return std::to_string(ranks) + "_ranks_" + name; }

Problem::Problem(int side, bool in_turn, double shift) : block_size(side) {
  for (int node = 0; node < size; ++node) {
    owners.push_back(in_turn ? node / 7 % ranks : node * ranks / size);
    for (int i = 0; i < side; ++i) solution.push_back(std::sin(node * side + i));
    if (owners.back() != rank) continue;
    nodes.push_back(node);
    append_block(*this, node, 4 + shift);
    if (node % width > 0) append_block(*this, node - 1, -1.25);
    if (node % width < width - 1) append_block(*this, node + 1, -0.75);
    if (node >= width) append_block(*this, node - width, -1);
    if (node < size - width) append_block(*this, node + width, -1);
    offsets.push_back(static_cast<int>(columns.size()));
  }
  b = times(solution);
}

Values Problem::times(const Values& whole_x) const {
  Values y(nodes.size() * block_size);
  auto value = values.begin();
  for (int row = 0; row < rows(); ++row) {
    for (int block = offsets[row]; block < offsets[row + 1]; ++block) {
      for (int k = 0; k < block_size * block_size; ++k) {
        y[row * block_size + k / block_size] += *value++ * whole_x[columns[block] * block_size + k % block_size];
      }
    }
  }
  return y;
}

Values Problem::own_part(const Values& whole) const {
  Values own;
  for (const int node : nodes) own.insert(own.end(), &whole[node * block_size], &whole[node * block_size] + block_size);
  return own;
}

Values Problem::whole(const Values& own) const {
  Values all(solution.size());
  for (std::size_t k = 0; k < own.size(); ++k) all[nodes[k / block_size] * block_size + k % block_size] = own[k];
  add_up(all);
  return all;
}

Values Problem::residual(const Values& own_x) const {
  Values r = times(whole(own_x));
  for (std::size_t k = 0; k < r.size(); ++k) r[k] = b[k] - r[k];
  return whole(r);
}

Handles::Handles(const std::string& settings, AMGX_Mode mode) {
  printed.clear();
  const int device = 0;
  EXPECT_OK(AMGX_config_create(&config, settings.c_str()));
  EXPECT_OK(AMGX_resources_create(&resources, config, communicator, 1, &device));
  EXPECT_OK(AMGX_matrix_create(&a, resources, mode));
  EXPECT_OK(AMGX_vector_create(&b, resources, mode));
  EXPECT_OK(AMGX_vector_create(&x, resources, mode));
  EXPECT_OK(AMGX_solver_create(&solver, resources, mode, config));
}

Handles::~Handles() {
  AMGX_config_destroy(config);
  AMGX_resources_destroy(resources);
  AMGX_matrix_destroy(a);
  AMGX_vector_destroy(b);
  AMGX_vector_destroy(x);
  AMGX_solver_destroy(solver);
}

void Handles::upload(const Problem& p) const {
  EXPECT_OK(AMGX_matrix_upload_all_global(a, Problem::size, p.rows(), p.entries(), p.block_size, p.block_size,
                                          p.offsets.data(), p.columns.data(), p.values.data(), nullptr, 1, 1,
                                          p.owners.data()));
  EXPECT_OK(AMGX_vector_upload(b, p.rows(), p.block_size, p.b.data()));
  EXPECT_OK(AMGX_vector_set_zero(x, p.rows(), p.block_size));
}

Values Handles::solve(AMGX_SOLVE_STATUS expected) const {
  AMGX_SOLVE_STATUS status = AMGX_SOLVE_FAILED;
  EXPECT_OK(AMGX_solver_setup(solver, a));
  EXPECT_OK(AMGX_solver_solve(solver, b, x));
  EXPECT_OK(AMGX_solver_get_status(solver, &status));
  EXPECT_EQ(status, expected) << printed;
  return download(x);
}

void Handles::expect_solution(const Problem& problem) const {
  EXPECT_OK(AMGX_vector_upload(b, problem.rows(), problem.block_size, problem.b.data()));
  EXPECT_OK(AMGX_vector_set_zero(x, problem.rows(), problem.block_size));
  EXPECT_THAT(solve(), near(problem.own_part(problem.solution), 1e-8));
}

int Handles::iterations() const {
  int count = -1;
  EXPECT_OK(AMGX_solver_get_iterations_number(solver, &count));
  return count;
}

double Handles::norm(int iteration, int component) const {
  double value = NAN;
  EXPECT_OK(AMGX_solver_get_iteration_residual(solver, iteration, component, &value));
  return value;
}

Values download(AMGX_vector_handle vector) {
  int rows = 0, block_size = 0;
  EXPECT_OK(AMGX_vector_get_size(vector, &rows, &block_size));
  Values values(static_cast<std::size_t>(rows) * block_size);
  EXPECT_OK(AMGX_vector_download(vector, values.data()));
  return values;
}

}  // namespace amgx_test

int main(int argc, char** argv) {
#ifdef CAIRN_HAS_MPI
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &amgx_test::rank);
  MPI_Comm_size(MPI_COMM_WORLD, &amgx_test::ranks);
  std::atexit([] { MPI_Finalize(); });
#endif
  testing::InitGoogleTest(&argc, argv);
  AMGX_register_print_callback([](const char* text, int length) { amgx_test::printed.append(text, length); });
  return RUN_ALL_TESTS();
}
