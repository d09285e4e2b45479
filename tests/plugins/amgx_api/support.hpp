// A system of blocks that each rank can write out in full, and AMGX's handles for it.
#pragma once

#include <amgx_c.h>
#include <gmock/gmock.h>

#include <cstdint>
#include <string>
#include <vector>

#define EXPECT_OK(call) EXPECT_EQ(call, AMGX_RC_OK) << printed

namespace amgx_test {

using Values = std::vector<double>;

extern int rank, ranks;
extern std::string printed;

// All ranks' values together.
double sum(double value);
// A file name that is the same on all ranks, and that no other test run uses.
std::string scratch_path(const std::string& name);

// A grid with a wind, whose blocks are not symmetric either. Its nodes go to the ranks in runs, or in turn.
struct Problem {
  explicit Problem(int side = 1, bool in_turn = false, double shift = 0.1);

  int rows() const { return static_cast<int>(nodes.size()); }
  int entries() const { return offsets.back(); }
  // This rank's part of A times the whole of `x`, by the formula.
  Values times(const Values& whole_x) const;
  Values own_part(const Values& whole) const;
  Values whole(const Values& own) const;
  Values residual(const Values& own_x) const;

  static constexpr int width = 20, size = width * width;
  int block_size;
  std::vector<int> owners, nodes, offsets = {0};
  std::vector<std::int64_t> columns;  // each row has its diagonal first
  Values values, solution, b;
};

constexpr const char* tight = "solver(s)=FGMRES, s:monitor_residual=1, s:convergence=RELATIVE_INI, s:tolerance=1e-11";

struct Handles {
  explicit Handles(const std::string& settings = tight, AMGX_Mode mode = AMGX_mode_dDDI);
  Handles(const Handles&) = delete;
  Handles& operator=(const Handles&) = delete;
  ~Handles();

  void upload(const Problem& problem) const;
  // From the x that the handle holds.
  Values solve(AMGX_SOLVE_STATUS expected = AMGX_SOLVE_SUCCESS) const;
  void expect_solution(const Problem& problem) const;
  int iterations() const;
  double norm(int iteration, int component = 0) const;

  AMGX_config_handle config = nullptr;
  AMGX_resources_handle resources = nullptr;
  AMGX_matrix_handle a = nullptr;
  AMGX_vector_handle b = nullptr, x = nullptr;
  AMGX_solver_handle solver = nullptr;
};

Values download(AMGX_vector_handle vector);

inline auto near(const Values& expected, double tolerance) {
  return testing::Pointwise(testing::DoubleNear(tolerance), expected);
}

}  // namespace amgx_test
