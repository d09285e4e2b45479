#include "benchmarks/endurance/system.hpp"

#include <cmath>

namespace endurance {
namespace {

suite::Slice all_rows(const suite::Problem& problem) { return suite::build_rows(problem, 0, problem.rows); }

Owned<cairn_vector> new_vector(cairn_context* context, suite::Index size) {
  cairn_vector* vector = nullptr;
  check(cairn_vector_create(context, size, &vector));
  return Owned<cairn_vector>(vector);
}

}  // namespace

Owned<cairn_context> open_context(const Settings& settings) {
  cairn_context* created = nullptr;
  check(cairn_context_create(settings.backend.c_str(), &created));
  Owned<cairn_context> context(created);
  for (const std::string& option : settings.options) {
    const std::size_t sign = option.find('=');
    check(cairn_context_set_option(created, option.substr(0, sign).c_str(), option.substr(sign + 1).c_str()));
  }
  return context;
}

Owned<cairn_solver> new_solver(cairn_context* context) {
  cairn_solver* solver = nullptr;
  check(cairn_solver_create(context, &solver));
  return Owned<cairn_solver>(solver);
}

double statistic(const cairn_context* context, const char* name) {
  double value = 0;
  check(cairn_context_get_statistic(context, name, &value));
  return value;
}

double statistic(const cairn_solver* solver, const char* name) {
  double value = 0;
  check(cairn_solver_get_statistic(solver, name, &value));
  return value;
}

System::System(cairn_context* context, const std::string& problem)
    : context_(context), slice_(all_rows(suite::parse_problem(problem))), b_(suite::build_right_hand_side(0, rows())) {
  cairn_matrix* matrix = nullptr;
  check(cairn_matrix_create_csr(context, rows(), rows(), slice_.offsets.get(), slice_.columns.get(),
                                slice_.values.get(), 0, CAIRN_MEMORY_HOST, &matrix));
  matrix_.reset(matrix);
}

void System::scale_diagonal(double factor) {
  std::vector<double> values(slice_.values.get(), slice_.values.get() + slice_.offsets[rows()]);
  for (suite::Index row = 0; row < rows(); ++row) {
    for (suite::Index k = slice_.offsets[row]; k < slice_.offsets[row + 1]; ++k) {
      if (slice_.columns[k] == row) values[k] *= factor;
    }
  }
  check(cairn_matrix_set_values(matrix_.get(), values.data(), CAIRN_MEMORY_HOST));
}

std::vector<double> System::solve(cairn_solver* solver) const {
  const Owned<cairn_vector> b = new_vector(context_, rows()), x = new_vector(context_, rows());
  check(cairn_vector_set_values(b.get(), b_.get(), CAIRN_MEMORY_HOST));
  check(cairn_solver_solve(solver, b.get(), x.get()));
  std::vector<double> solution(rows());
  check(cairn_vector_get_values(x.get(), solution.data(), CAIRN_MEMORY_HOST));
  return solution;
}

double System::residual(const std::vector<double>& x) const {
  const suite::SquaredNorms squares = suite::squared_norms(slice_, b_.get(), x.data());
  return std::sqrt(squares.residual / squares.right_hand_side);
}

}  // namespace endurance
