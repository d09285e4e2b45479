// Small inputs of the kinds that trip AMG libraries. Rows count from 0.
#include <algorithm>
#include <cfenv>
#include <cmath>
#include <thread>

#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

constexpr double residual_tolerance = 1e-8;
// Follows from that residual: the inverse of tridiagonal(100) has a norm of 1,034, and |b| = 10 and max x = 1,275.
constexpr double error_tolerance = 1e-7;

const std::vector<const char*> smoothers = {"l1_jacobi", "jacobi", "chebyshev"};
const std::vector<const char*> krylov_methods = {"cg", "gmres"};

class HardCase : public ApiTest {
 protected:
  void expect_reference(int size, const Settings& settings = {}) {
    expect_near(solution(tridiagonal(size), ones(size), settings), tridiagonal_solution(size), error_tolerance);
  }

  void expect_solved(const HostMatrix& a, const Numbers& b, const Settings& settings = {}) {
    EXPECT_LE(relative_residual(a, solution(a, b, settings), b), residual_tolerance);
  }

  // The rows and entries of each level, and the iterations.
  static Numbers profile(const cairn_solver* solver) {
    Numbers numbers = {statistic(solver, "iterations")};
    for (int level = 0; level < statistic(solver, "levels"); ++level) {
      numbers.push_back(level_statistic(solver, level, "rows"));
      numbers.push_back(level_statistic(solver, level, "nonzeros"));
    }
    return numbers;
  }
};
CAIRN_API_SUITE(HardCase, each_backend_and_depth());

TEST_P(HardCase, RanksWithoutRows) {
  for (const Deal how : all_deals) {
    dealing = how;
    block = 1;
    expect_reference(100);
    block = 2;
    expect_reference(100, {{"unknowns_per_node", "2"}});
  }
}

TEST_P(HardCase, NothingToCoarsen) {
  constexpr Count identity_rows = 100'000;
  for (const Count coupled_rows : {0, 100}) {
    HostMatrix a = identity(coupled_rows + identity_rows);
    const HostMatrix coupled = tridiagonal(coupled_rows);
    std::copy(coupled.rows.begin(), coupled.rows.end(), a.rows.begin());
    expect_solved(a, ones(a.height()));
    EXPECT_LT(statistic(context(), "peak_bytes"), 500 * identity_rows);
  }
}

TEST_P(HardCase, NoStrongConnection) {
  HostMatrix a = scaled(laplacian(50), -1);
  for (GlobalIndex i = 0; i < a.height(); ++i) a.rows[i][i] = 5;
  expect_solved(a, random_vector(a.height(), 1));
}

TEST_P(HardCase, Sign) {
  const Numbers b = random_vector(1024, 2);
  for (const char* smoother : smoothers) {
    SCOPED_TRACE(smoother);
    const auto positive = solver(matrix(laplacian(32)).get(), {{"smoother", smoother}});
    const auto negative = solver(matrix(scaled(laplacian(32), -1)).get(), {{"smoother", smoother}});
    const Numbers x = solution(positive.get(), b);
    EXPECT_LE(relative_residual(laplacian(32), x, b), residual_tolerance);
    expect_near(solution(negative.get(), b), scaled(x, -1), 1e-12);
    EXPECT_EQ(profile(negative.get()), profile(positive.get()));
  }
}

TEST_P(HardCase, ColumnOrder) {
  const Partition rows = partition(256);
  const auto ascending = solver(matrix(laplacian(16)).get());
  const Numbers x = solution(ascending.get(), ones(256));
  for (const bool diagonal_first : {false, true}) {
    CsrArrays arrays = local_arrays(laplacian(16), rows);
    for (Index i = 0; i < rows.local_size(); ++i) {
      const Count first = arrays.offsets[i];
      Count end = arrays.offsets[i + 1];
      while (diagonal_first && arrays.columns[end - 1] != rows.first() + i) --end;
      std::reverse(arrays.columns.begin() + first, arrays.columns.begin() + end);
      std::reverse(arrays.values.begin() + first, arrays.values.begin() + end);
    }
    const CsrArrays before = arrays;
    Owned<cairn_matrix> a;
    EXPECT_SUCCESS(create(arrays, rows.local_size(), 0, a));
    const auto reordered = solver(a.get());
    EXPECT_EQ(solution(reordered.get(), ones(256)), x);
    EXPECT_EQ(profile(reordered.get()), profile(ascending.get()));
    EXPECT_EQ(arrays.columns, before.columns);
    EXPECT_EQ(arrays.values, before.values);
  }
}

TEST_P(HardCase, IndexBase) {
  const Partition rows = partition(3);
  const CsrArrays arrays = local_arrays(tridiagonal(3), rows, 1);
  Owned<cairn_matrix> a;
  expect_invalid(create(arrays, rows.local_size(), 0, a), "offsets[0]");
  EXPECT_SUCCESS(create(arrays, rows.local_size(), 1, a));
  expect_near(solution(solver(a.get()).get(), ones(3)), {1.5, 2, 1.5}, error_tolerance);
}

TEST_P(HardCase, ZeroDiagonal) {
  HostMatrix zero = tridiagonal(100), absent = tridiagonal(100);
  zero.rows[40][40] = 0;
  absent.rows[40].erase(40);
  const auto amg = solver(nullptr, {{"preconditioner", "amg"}});
  for (const HostMatrix& a : {zero, absent}) {
    expect_invalid(cairn_solver_setup(amg.get(), matrix(a).get()), "row 40");
    expect_near(solution(a, ones(100)), dense_solution(a, ones(100)), error_tolerance);
  }
  EXPECT_SUCCESS(cairn_solver_setup(amg.get(), matrix(tridiagonal(100)).get()));
  expect_near(solution(amg.get(), ones(100)), tridiagonal_solution(100), error_tolerance);
}

TEST_P(HardCase, RepeatedColumns) {
  const CsrArrays all{{0, 4, 8}, {0, 1, 0, 1, 0, 1, 0, 1}, {1, -0.5, 1, -0.5, -0.5, 1, -0.5, 1}};
  Owned<cairn_matrix> a;
  EXPECT_SUCCESS(create(last_rank() ? all : CsrArrays{{0}, {}, {}}, last_rank() ? 2 : 0, 0, a));
  EXPECT_EQ(entries(a.get()), tridiagonal(2));
}

TEST_P(HardCase, NotFinite) {
  const auto clean = matrix(tridiagonal(100));
  const auto amg = solver(clean.get());
  for (const double bad : {NAN, INFINITY}) {
    HostMatrix a = tridiagonal(100);
    a.rows[70][71] = bad;
    Owned<cairn_matrix> refused;
    expect_invalid(create(a, refused), "matrix is not finite");
    expect_invalid(set_values(clean.get(), a), "row 70, column 71");

    Numbers b = ones(100), x(100);
    b[70] = bad;
    expect_invalid(solve(amg.get(), b, x), "row 70");
    EXPECT_EQ(x, Numbers(100));
    expect_near(solution(amg.get(), ones(100)), tridiagonal_solution(100), error_tolerance);
  }
}

TEST_P(HardCase, Singular) {
  HostMatrix a = tridiagonal(100);
  a.rows[0][0] = a.rows[99][99] = 1;
  Numbers b(100);
  b.front() = 1;
  b.back() = -1;
  for (const char* smoother : smoothers) {
    const Numbers x = solution(a, b, {{"smoother", smoother}});
    EXPECT_NEAR(x.front() - x.back(), 99, 1e-5) << smoother;
  }
}

TEST_P(HardCase, EigenvalueEstimateOfATinyMatrix) {
  for (const char* coarsest : {"1", "4"}) {
    const Settings settings = {{"smoother", "chebyshev"}, {"eigenvalue_steps", "10"}, {"max_coarse_rows", coarsest}};
    expect_near(solution(scaled(identity(3), 2), ones(3), settings), {0.5, 0.5, 0.5}, error_tolerance);
    expect_reference(3, settings);
  }
}

TEST_P(HardCase, WeightsCancel) {
  const HostMatrix a{{{{0, 4}, {1, -1}, {2, -1}, {3, -1}},
                      {{0, -1}, {1, 4}, {2, -1}, {3, 2}},
                      {{0, -1}, {1, -1}, {2, 4}},
                      {{0, -1}, {1, 2}, {3, 4}}},
                     4};
  for (const char* interpolation : {"extended_i", "direct"}) {
    expect_solved(a, ones(4), {{"interpolation", interpolation}, {"max_coarse_rows", "2"}});
  }
}

TEST_P(HardCase, KeptSumIsZeroOrRoundingNoise) {
  const auto zero = matrix({{{{0, 0.5}, {1, -0.5}, {2, 0.2}}, {{0, 0.5}, {1, 0.3}, {2, 0.2}}}, 3});
  EXPECT_SUCCESS(cairn_matrix_truncate(zero.get(), 0, 2));
  expect_near(entries(zero.get()), {{{{0, 0.5}, {1, -0.5}}, {{0, 0.625}, {1, 0.375}}}, 3}, 1e-15);
  const auto noise = matrix({{{{0, 0.4}, {1, 0.3}, {2, -0.7}, {3, 0.1}}}, 4});
  EXPECT_SUCCESS(cairn_matrix_truncate(noise.get(), 0, 3));
  EXPECT_EQ(entries(noise.get()), (HostMatrix{{{{0, 0.4}, {1, 0.3}, {2, -0.7}}}, 4}));
}

TEST_P(HardCase, ZeroRightHandSide) {
  const auto a = matrix(tridiagonal(100));
  for (const char* krylov : krylov_methods) {
    std::feclearexcept(FE_ALL_EXCEPT);
    const auto amg = solver(a.get(), {{"krylov", krylov}});
    Numbers x = ones(100);
    EXPECT_SUCCESS(solve(amg.get(), Numbers(100), x));
    const int would_trap = std::fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    EXPECT_EQ(on_host() ? would_trap : 0, 0);  // a GPU's driver raises flags of its own
    EXPECT_EQ(x, Numbers(100));
    EXPECT_EQ(statistic(amg.get(), "iterations"), 0);
    EXPECT_EQ(statistic(amg.get(), "residual"), 0);
  }
}

TEST_P(HardCase, AlreadySolved) {
  for (const char* krylov : krylov_methods) {
    const auto amg = solver(matrix(tridiagonal(100)).get(), {{"krylov", krylov}});
    Numbers x = tridiagonal_solution(100);
    EXPECT_SUCCESS(solve(amg.get(), ones(100), x));
    EXPECT_EQ(statistic(amg.get(), "iterations"), 0);
    EXPECT_EQ(x, tridiagonal_solution(100));
  }
}

TEST_P(HardCase, RepeatedSetup) {
  auto amg = solver(nullptr);
  Numbers live_bytes;
  for (int round = 0; round < 200; ++round) {
    const int size = round % 2 == 0 ? 3 : 100;
    EXPECT_SUCCESS(cairn_solver_setup(amg.get(), matrix(tridiagonal(size)).get()));
    expect_near(solution(amg.get(), ones(size)), tridiagonal_solution(size), error_tolerance);
    live_bytes.push_back(statistic(context(), "live_bytes"));
  }
  EXPECT_EQ(live_bytes[199], live_bytes[3]);
  amg.reset();
  EXPECT_EQ(statistic(context(), "live_bytes"), 0);
}

TEST_P(HardCase, NewValuesWithTheSameInterpolation) {
  const auto a = matrix(tridiagonal(100));
  const auto amg = solver(a.get(), {{"refresh", "galerkin"}});
  const Numbers former = cycle(amg.get(), ones(100));
  EXPECT_SUCCESS(set_values(a.get(), scaled(tridiagonal(100), 2)));
  EXPECT_SUCCESS(cairn_solver_refresh(amg.get()));
  expect_near(cycle(amg.get(), ones(100)), scaled(former, 0.5), 1e-12);
  EXPECT_NEAR(solution(amg.get(), ones(100))[49], 637.5, 637.5 * error_tolerance);
}

TEST_P(HardCase, ErrorsDoNotStick) {
  const Numbers b = random_vector(1024, 3);
  Numbers x(1024);
  auto hurried = solver(matrix(laplacian(32)).get(), {{"max_iterations", "2"}});
  EXPECT_EQ(solve(hurried.get(), b, x), CAIRN_NOT_CONVERGED);
  EXPECT_EQ(statistic(hurried.get(), "iterations"), 2);
  EXPECT_NEAR(statistic(hurried.get(), "residual"), relative_residual(laplacian(32), x, b), 1e-12);
  hurried.reset();
  expect_solved(laplacian(32), b);
}

TEST_P(HardCase, TwoContextsOnTwoThreads) {
  const auto run = [](int side, Numbers* x) {
    Caller caller;
    ASSERT_EQ(caller.open(backend(), true), CAIRN_SUCCESS);
    for (int round = 0; round < 4; ++round) *x = caller.solution(laplacian(side), ones(Count{side} * side));
    EXPECT_EQ(statistic(caller.context(), "live_bytes"), 0);
  };
  Numbers small_alone, large_alone, small, large;
  run(12, &small_alone);
  run(24, &large_alone);
  for (const bool small_starts_first : {true, false}) {
    std::thread first(run, small_starts_first ? 12 : 24, small_starts_first ? &small : &large);
    std::thread second(run, small_starts_first ? 24 : 12, small_starts_first ? &large : &small);
    first.join();
    second.join();
    EXPECT_EQ(small, small_alone);
    EXPECT_EQ(large, large_alone);
  }
}

TEST_P(HardCase, OptionOutOfRange) {
  const auto amg = solver(nullptr);
  expect_invalid(cairn_solver_set_option(amg.get(), "strength_threshold", "-0.25"), "0 to 1");
  expect_invalid(cairn_solver_set_option(amg.get(), "strength_threshold", "nan"), "0 to 1");
  expect_invalid(cairn_solver_set_option(amg.get(), "strenght_threshold", "0.25"), "'strength_threshold'");
  EXPECT_SUCCESS(cairn_solver_setup(amg.get(), matrix(tridiagonal(100)).get()));
  expect_near(solution(amg.get(), ones(100)), tridiagonal_solution(100), error_tolerance);
}

TEST_P(HardCase, OneRowAndColumnTouchAllOthers) {
  HostMatrix a = laplacian(48);
  for (GlobalIndex i = 1; i < a.height(); ++i) {
    a.rows[0][i] -= 0.5;
    a.rows[i][0] -= 0.5;
    a.rows[0][0] += 0.5;
    a.rows[i][i] += 0.5;
  }
  expect_solved(a, random_vector(a.height(), 4));
}

TEST_P(HardCase, StoredZeros) {
  HostMatrix a = laplacian(16);
  for (GlobalIndex i = 0; i < 256; ++i) a.rows[i].emplace((7 * i + 3) % 256, 0);
  expect_solved(a, ones(256));
}

TEST_P(HardCase, VeryLargeAndVerySmallNumbers) {
  for (const char* krylov : krylov_methods) {
    for (const auto& [a_scale, b_scale] :
         {std::pair{1e100, 1.0}, {1e-100, 1.0}, {1.0, 1e100}, {1.0, 1e-100}, {1e200, 1e200}, {1e-200, 1e-200}}) {
      SCOPED_TRACE(concatenate(krylov, ", A times ", a_scale, ", b times ", b_scale));
      expect_solved(scaled(laplacian(16), a_scale), scaled(ones(256), b_scale), {{"krylov", krylov}});
    }
  }
}

}  // namespace
}  // namespace cairn::api
