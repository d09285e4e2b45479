// Drives the library through cairn.h alone, on all ranks of the test program and on each back end that users have.
#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "api/owned.hpp"
#include "tests/support/numbers.hpp"

#define EXPECT_SUCCESS(call) EXPECT_EQ(call, CAIRN_SUCCESS) << cairn_last_error()

namespace cairn::api {

using Settings = std::vector<std::pair<const char*, const char*>>;

void expect_failure(cairn_status actual, cairn_status expected, const std::string& text);
inline void expect_invalid(cairn_status actual, const std::string& text) {
  expect_failure(actual, CAIRN_INVALID_INPUT, text);
}

// Of tridiagonal(size) x = 1.
Numbers tridiagonal_solution(int size);
double relative_residual(const HostMatrix& a, const Numbers& x, const Numbers& b);

double statistic(const cairn_context* context, const char* name);
double statistic(const cairn_solver* solver, const char* name);
double level_statistic(const cairn_solver* solver, int level, const char* name);
Count size_of(const cairn_matrix* matrix, const char* name);
std::string option(cairn_solver* solver, const char* name);

// A caller of the library, who holds whole matrices and vectors, and hands each rank its part.
class Caller {
 public:
  // Collective, unless `alone`.
  cairn_status open(const char* backend, bool alone = false);
  void adopt(cairn_context* context, std::shared_ptr<const Communicator> ranks) {
    context_.reset(context);
    ranks_ = std::move(ranks);
  }
  void close() { context_.reset(); }

  cairn_context* context() const { return context_.get(); }
  const Communicator& ranks() const { return *ranks_; }
  bool last_rank() const { return ranks().rank() == ranks().size() - 1; }
  Partition partition(Count size) const { return deal(ranks(), size, dealing, block); }

  // A rank without rows passes null arrays.
  cairn_status create(const CsrArrays& arrays, Count local_columns, int base, Owned<cairn_matrix>& matrix) const;
  cairn_status create(const HostMatrix& a, Owned<cairn_matrix>& matrix) const;
  Owned<cairn_matrix> matrix(const HostMatrix& a) const;
  cairn_status set_values(cairn_matrix* matrix, const HostMatrix& a) const;
  HostMatrix entries(const cairn_matrix* matrix) const;

  Owned<cairn_vector> local_vector(const Numbers& local) const;
  Owned<cairn_vector> vector(const Numbers& whole) const;
  Numbers values(const cairn_vector* vector, Count size) const;

  // Set up, unless `matrix` is null.
  Owned<cairn_solver> solver(const cairn_matrix* matrix, const Settings& settings = {}) const;
  cairn_status solve(cairn_solver* solver, const Numbers& b, Numbers& x) const;
  // From zero; each fails the test unless it succeeds.
  Numbers solution(cairn_solver* solver, const Numbers& b) const;
  Numbers solution(const HostMatrix& a, const Numbers& b, const Settings& settings = {}) const;
  Numbers cycle(cairn_solver* solver, const Numbers& r) const;

  Deal dealing = Deal::even;
  int block = 1;

 private:
  std::shared_ptr<const Communicator> ranks_;
  Owned<cairn_context> context_;
};

struct Configuration {
  const char* backend;
  const char* max_coarse_rows = nullptr;
};
std::ostream& operator<<(std::ostream& stream, const Configuration& configuration);

std::vector<Configuration> each_backend();
// Each back end also with a coarsest level of four rows, so that small systems get a hierarchy.
std::vector<Configuration> each_backend_and_depth();

// Skips the test where its back end is absent.
class ApiTest : public ::testing::TestWithParam<Configuration>, public Caller {
 protected:
  void SetUp() override;

  static const char* backend() { return GetParam().backend; }
  static bool on_host() { return std::string(backend()) == "host"; }
};

}  // namespace cairn::api

#define CAIRN_API_SUITE(Suite, configurations) \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::ValuesIn(configurations), ::testing::PrintToStringParamName())
