#include "tests/api/fixture.hpp"

#include <cmath>

#include "tests/support/contexts.hpp"
#include "tests/support/exact_residual.hpp"

#if CAIRN_HAS_MPI
#include "cairn_mpi.h"
#endif

namespace cairn::api {
namespace {

cairn_status create_world_context(const char* backend, cairn_context** context) {
#if CAIRN_HAS_MPI
  return cairn_context_create_mpi(backend, MPI_COMM_WORLD, context);
#else
  return cairn_context_create(backend, context);
#endif
}

// A failed call that a test builds on ends the test.
void require_success(cairn_status status) {
  if (status != CAIRN_SUCCESS) throw std::runtime_error(cairn_last_error());
}

}  // namespace

void expect_failure(cairn_status actual, cairn_status expected, const std::string& text) {
  EXPECT_EQ(actual, expected) << "where the message should say \"" << text << '"';
  EXPECT_THAT(cairn_last_error(), ::testing::HasSubstr(text));
}

Numbers tridiagonal_solution(int size) {
  Numbers x;
  for (int i = 1; i <= size; ++i) x.push_back(0.5 * i * (size + 1 - i));
  return x;
}

double relative_residual(const HostMatrix& a, const Numbers& x, const Numbers& b) {
  const Numbers difference = exact_residual(a, x, b);
  double residual = 0, norm = 0;
  for (std::size_t i = 0; i < b.size(); ++i) {
    residual = std::hypot(residual, difference[i]);
    norm = std::hypot(norm, b[i]);
  }
  return residual == 0 ? 0 : residual / norm;
}

double statistic(const cairn_context* context, const char* name) {
  double value = 0;
  require_success(cairn_context_get_statistic(context, name, &value));
  return value;
}

double statistic(const cairn_solver* solver, const char* name) {
  double value = 0;
  require_success(cairn_solver_get_statistic(solver, name, &value));
  return value;
}

double level_statistic(const cairn_solver* solver, int level, const char* name) {
  double value = 0;
  require_success(cairn_solver_get_level_statistic(solver, level, name, &value));
  return value;
}

Count size_of(const cairn_matrix* matrix, const char* name) {
  Count size = 0;
  require_success(cairn_matrix_get_size(matrix, name, &size));
  return size;
}

std::string option(cairn_solver* solver, const char* name) {
  const char* value = nullptr;
  require_success(cairn_solver_get_option(solver, name, &value));
  return value;
}

cairn_status Caller::open(const char* backend, bool alone) {
  cairn_context* created = nullptr;
  const cairn_status status = alone ? cairn_context_create(backend, &created) : create_world_context(backend, &created);
  adopt(created, alone ? std::make_shared<Communicator>() : world());
  return status;
}

cairn_status Caller::create(const CsrArrays& arrays, Count local_columns, int base, Owned<cairn_matrix>& matrix) const {
  const auto rows = static_cast<Count>(arrays.offsets.size()) - 1;
  cairn_matrix* created = nullptr;
  const cairn_status status =
      cairn_matrix_create_csr(context(), rows, local_columns, rows == 0 ? nullptr : arrays.offsets.data(),
                              arrays.columns.data(), arrays.values.data(), base, CAIRN_MEMORY_HOST, &created);
  matrix.reset(created);
  return status;
}

cairn_status Caller::create(const HostMatrix& a, Owned<cairn_matrix>& matrix) const {
  const CsrArrays arrays = local_arrays(a, partition(a.height()));
  return create(arrays, partition(a.width).local_size(), 0, matrix);
}

Owned<cairn_matrix> Caller::matrix(const HostMatrix& a) const {
  Owned<cairn_matrix> created;
  require_success(create(a, created));
  return created;
}

cairn_status Caller::set_values(cairn_matrix* matrix, const HostMatrix& a) const {
  return cairn_matrix_set_values(matrix, local_arrays(a, partition(a.height())).values.data(), CAIRN_MEMORY_HOST);
}

HostMatrix Caller::entries(const cairn_matrix* matrix) const {
  HostMatrix local{std::vector<HostRow>(size_of(matrix, "local_rows")), size_of(matrix, "columns")};
  std::vector<GlobalIndex> offsets(local.height() + 1), columns(size_of(matrix, "local_nonzeros"));
  Numbers numbers(columns.size());
  require_success(cairn_matrix_get_csr(matrix, offsets.data(), columns.data(), numbers.data(), 0, CAIRN_MEMORY_HOST));
  for (Count i = 0; i < local.height(); ++i) {
    for (Count k = offsets[i]; k < offsets[i + 1]; ++k) local.rows[i][columns[k]] = numbers[k];
  }
  HostMatrix whole = gather(ranks(), local);
  EXPECT_EQ(size_of(matrix, "nonzeros"), whole.nonzeros());
  return whole;
}

Owned<cairn_vector> Caller::local_vector(const Numbers& local) const {
  cairn_vector* created = nullptr;
  require_success(cairn_vector_create(context(), static_cast<Count>(local.size()), &created));
  EXPECT_SUCCESS(cairn_vector_set_values(created, local.data(), CAIRN_MEMORY_HOST));
  return Owned<cairn_vector>(created);
}

Owned<cairn_vector> Caller::vector(const Numbers& whole) const {
  return local_vector(local_part(whole, partition(static_cast<Count>(whole.size()))));
}

Numbers Caller::values(const cairn_vector* vector, Count size) const {
  Numbers local(partition(size).local_size());
  require_success(cairn_vector_get_values(vector, local.data(), CAIRN_MEMORY_HOST));
  return gather(ranks(), local);
}

Owned<cairn_solver> Caller::solver(const cairn_matrix* matrix, const Settings& settings) const {
  cairn_solver* created = nullptr;
  require_success(cairn_solver_create(context(), &created));
  Owned<cairn_solver> owned(created);
  for (const auto& [name, value] : settings) require_success(cairn_solver_set_option(created, name, value));
  if (matrix != nullptr) require_success(cairn_solver_setup(created, matrix));
  return owned;
}

cairn_status Caller::solve(cairn_solver* solver, const Numbers& b, Numbers& x) const {
  const auto right_side = vector(b);
  const auto unknown = vector(x);
  const cairn_status status = cairn_solver_solve(solver, right_side.get(), unknown.get());
  x = values(unknown.get(), static_cast<Count>(x.size()));
  return status;
}

Numbers Caller::solution(cairn_solver* solver, const Numbers& b) const {
  Numbers x(b.size());
  EXPECT_SUCCESS(solve(solver, b, x));
  return x;
}

Numbers Caller::solution(const HostMatrix& a, const Numbers& b, const Settings& settings) const {
  return solution(solver(matrix(a).get(), settings).get(), b);
}

Numbers Caller::cycle(cairn_solver* solver, const Numbers& r) const {
  const auto residual = vector(r);
  const auto correction = vector(Numbers(r.size(), NAN));
  EXPECT_SUCCESS(cairn_solver_apply(solver, residual.get(), correction.get()));
  return values(correction.get(), static_cast<Count>(r.size()));
}

std::ostream& operator<<(std::ostream& stream, const Configuration& configuration) {
  stream << configuration.backend;
  return configuration.max_coarse_rows != nullptr ? stream << "_coarsest_" << configuration.max_coarse_rows : stream;
}

std::vector<Configuration> each_backend() { return {{"host"}, {"cuda"}, {"hip"}}; }

std::vector<Configuration> each_backend_and_depth() {
  std::vector<Configuration> configurations = each_backend();
  for (const Configuration& plain : each_backend()) configurations.push_back({plain.backend, "4"});
  return configurations;
}

void ApiTest::SetUp() {
  const cairn_status status = open(backend());
  if (status == CAIRN_DEVICE_ERROR) GTEST_SKIP() << cairn_last_error();
  require_success(status);
  if (const char* rows = GetParam().max_coarse_rows) {
    require_success(cairn_context_set_option(context(), "max_coarse_rows", rows));
  }
}

}  // namespace cairn::api
