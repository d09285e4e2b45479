#include <cmath>

#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

constexpr Count side = 20;
constexpr Count size = side * side;

// A callback that hands its arrays, as vectors, to a call of the library.
struct Callback {
  cairn_context* context;
  Count local_size;
  std::function<cairn_status(const cairn_vector*, cairn_vector*)> call;
  int calls = 0;

  static int apply(const double* x, double* y, void* user) {
    auto& self = *static_cast<Callback*>(user);
    ++self.calls;
    return self.call(self.wrap(const_cast<double*>(x)).get(), self.wrap(y).get());
  }

  Owned<cairn_vector> wrap(double* array) const {
    cairn_vector* vector = nullptr;
    EXPECT_SUCCESS(cairn_vector_wrap(context, local_size, array, &vector));
    return Owned<cairn_vector>(vector);
  }
};

struct Monitor {
  std::map<std::string, std::map<int, double>> heard;
  std::string stop_stage;

  static int hear(const char* stage, int step, double value, void* user) {
    auto& self = *static_cast<Monitor*>(user);
    self.heard[stage][step] = value;
    return self.stop_stage == stage && step >= 1 ? 1 : 0;
  }
};

class SolverApi : public ApiTest {
 protected:
  void expect_solves(cairn_solver* amg, const HostMatrix& system) {
    const double residual = relative_residual(system, solution(amg, b), b);
    EXPECT_LE(residual, 1e-8);
    EXPECT_NEAR(statistic(amg, "residual"), residual, 1e-13);
  }

  Callback multiplying_by(const cairn_matrix* m) {
    return {context(), partition(size).local_size(), [m](auto* x, auto* y) { return cairn_matrix_apply(m, x, y); }};
  }

  const HostMatrix a = laplacian(side);
  const Numbers b = random_vector(size, 1);
};
CAIRN_API_SUITE(SolverApi, each_backend_and_depth());

TEST_P(SolverApi, RepeatsItsBits) { EXPECT_EQ(solution(a, b), solution(a, b)); }

TEST_P(SolverApi, ReportsWhatItChoseForAuto) {
  HostMatrix convection = a;
  for (GlobalIndex i = 1; i < size; ++i) {
    convection.rows[i][i] += 1;
    convection.rows[i][i - 1] -= 1;
  }
  const auto amg = solver(matrix(a).get());
  EXPECT_EQ(option(amg.get(), "krylov"), "cg");
  for (const char* name : {"strength_threshold", "aggressive_levels", "sweeps", "precision"}) {
    EXPECT_NE(option(amg.get(), name), "auto") << name;
  }
  EXPECT_SUCCESS(cairn_solver_setup(amg.get(), matrix(convection).get()));
  EXPECT_EQ(option(amg.get(), "krylov"), "gmres");
  expect_solves(amg.get(), convection);
}

TEST_P(SolverApi, ReportsItsLevelsAndPhases) {
  const auto amg = solver(matrix(a).get(), {{"timers", "on"}});
  expect_solves(amg.get(), a);
  EXPECT_EQ(level_statistic(amg.get(), 0, "rows"), size);
  EXPECT_EQ(level_statistic(amg.get(), 0, "nonzeros"), a.nonzeros());
  ASSERT_GE(statistic(amg.get(), "levels"), 2);
  double rows = 0, nonzeros = 0;
  for (int level = 0; level < statistic(amg.get(), "levels"); ++level) {
    rows += level_statistic(amg.get(), level, "rows");
    nonzeros += level_statistic(amg.get(), level, "nonzeros");
  }
  EXPECT_DOUBLE_EQ(statistic(amg.get(), "grid_complexity"), rows / size);
  EXPECT_DOUBLE_EQ(statistic(amg.get(), "operator_complexity"), nonzeros / static_cast<double>(a.nonzeros()));

  const auto phases = static_cast<int>(statistic(amg.get(), "phases"));
  const char* name = "";
  int level = 0;
  double milliseconds = -1, bytes = -1;
  EXPECT_SUCCESS(cairn_solver_get_phase(amg.get(), phases - 1, &name, &level, &milliseconds, &bytes));
  EXPECT_STRNE(name, "");
  EXPECT_TRUE(milliseconds >= 0 && bytes >= 0);
  expect_invalid(cairn_solver_get_phase(amg.get(), phases, &name, &level, &milliseconds, &bytes), "no phase");
}

TEST_P(SolverApi, TheCycleIsSymmetricAndPositive) {
  const auto amg = solver(matrix(a).get(), {{"precision", "double"}});
  const Numbers other = random_vector(size, 2);
  const double energy = dot(cycle(amg.get(), b), b);
  EXPECT_GT(energy, 0);
  EXPECT_NEAR(dot(cycle(amg.get(), b), other), dot(b, cycle(amg.get(), other)), 1e-12 * energy);
}

TEST_P(SolverApi, SolvesWithNewValuesWithOrWithoutARefresh) {
  HostMatrix changed = a;
  for (GlobalIndex i = 0; i < size; ++i) changed.rows[i][i] += 0.1 * static_cast<double>(i % 3);
  for (const std::string refresh : {"none", "auto", "finest", "galerkin", "setup"}) {
    SCOPED_TRACE(refresh);
    const auto system = matrix(a);
    const auto amg = solver(system.get(), {{"refresh", refresh == "none" ? "auto" : refresh.c_str()}});
    expect_solves(amg.get(), a);
    EXPECT_SUCCESS(set_values(system.get(), changed));
    EXPECT_SUCCESS(refresh == "none" ? CAIRN_SUCCESS : cairn_solver_refresh(amg.get()));
    expect_solves(amg.get(), changed);
  }
}

TEST_P(SolverApi, RefreshUnderACallersKrylovMethodReachesEveryLevel) {
  const auto system = matrix(a);
  const auto amg = solver(system.get(), {{"precision", "double"}});
  const double energy = dot(cycle(amg.get(), b), b);
  for (const double scale : {4, 16}) {
    EXPECT_SUCCESS(set_values(system.get(), scaled(a, scale)));
    EXPECT_SUCCESS(cairn_solver_refresh(amg.get()));
    EXPECT_NEAR(scale * dot(cycle(amg.get(), b), b), energy, 1e-10 * energy);
  }
}

TEST_P(SolverApi, FollowsAMatrixThatWasTruncated) {
  HostMatrix wide = a;
  for (GlobalIndex i = 0; i < size; ++i) wide.rows[i].emplace((i + size / 2) % size, 0);
  for (const char* refresh : {"finest", "galerkin", "setup"}) {
    const auto system = matrix(wide);
    const auto amg = solver(system.get(), {{"refresh", refresh}});
    EXPECT_SUCCESS(cairn_matrix_truncate(system.get(), 0.1, 0));
    expect_solves(amg.get(), a);
    EXPECT_SUCCESS(cairn_solver_refresh(amg.get()));
    expect_solves(amg.get(), a);
  }
}

TEST_P(SolverApi, AnOperatorReplacesTheMatrixUntilItIsUnset) {
  const auto amg = solver(matrix(a).get());
  const auto doubled = matrix(scaled(a, 2));
  Callback product = multiplying_by(doubled.get());
  EXPECT_SUCCESS(cairn_solver_set_operator(amg.get(), Callback::apply, &product));
  expect_solves(amg.get(), scaled(a, 2));
  EXPECT_SUCCESS(cairn_solver_set_operator(amg.get(), nullptr, nullptr));
  expect_solves(amg.get(), a);
}

TEST_P(SolverApi, TwoCallbacksNeedNoSetup) {
  const auto system = matrix(a);
  const auto amg = solver(system.get());
  Callback product = multiplying_by(system.get());
  Callback cycle{context(), product.local_size, [&](auto* r, auto* z) { return cairn_solver_apply(amg.get(), r, z); }};
  for (const char* method : {"auto", "cg", "gmres"}) {
    const auto krylov = solver(nullptr, {{"krylov", method}});
    cycle.calls = 0;
    EXPECT_SUCCESS(cairn_solver_set_operator(krylov.get(), Callback::apply, &product));
    EXPECT_SUCCESS(cairn_solver_set_preconditioner(krylov.get(), Callback::apply, &cycle));
    expect_solves(krylov.get(), a);
    EXPECT_GE(cycle.calls, statistic(krylov.get(), "iterations"));
  }
}

TEST_P(SolverApi, ACallbackOnOneRankStopsAll) {
  const auto amg = solver(matrix(a).get());
  Callback failing{context(), partition(size).local_size(), [&](auto* r, auto* z) {
                     double* array = nullptr;
                     EXPECT_SUCCESS(cairn_vector_get_array(z, &array));
                     EXPECT_SUCCESS(cairn_vector_get_values(r, array, CAIRN_MEMORY_DEVICE));
                     return last_rank() ? CAIRN_INTERNAL_ERROR : CAIRN_SUCCESS;
                   }};
  for (const auto set : {cairn_solver_set_operator, cairn_solver_set_preconditioner}) {
    Numbers x(size);
    EXPECT_SUCCESS(set(amg.get(), Callback::apply, &failing));
    EXPECT_EQ(solve(amg.get(), b, x), CAIRN_STOPPED);
    EXPECT_SUCCESS(set(amg.get(), nullptr, nullptr));
    expect_solves(amg.get(), a);
  }
}

TEST_P(SolverApi, TheMonitorHearsOfEachLevelAndIteration) {
  const auto amg = solver(nullptr);
  Monitor monitor;
  EXPECT_SUCCESS(cairn_solver_set_monitor(amg.get(), Monitor::hear, &monitor));
  EXPECT_SUCCESS(cairn_solver_setup(amg.get(), matrix(a).get()));
  expect_solves(amg.get(), a);
  for (int level = 0; level < statistic(amg.get(), "levels"); ++level) {
    EXPECT_EQ(monitor.heard["setup"][level], level_statistic(amg.get(), level, "rows"));
  }
  const auto iterations = static_cast<int>(statistic(amg.get(), "iterations"));
  for (int step = 1; step <= iterations; ++step) EXPECT_GT(monitor.heard["solve"][step], 0);
  EXPECT_LE(monitor.heard["solve"][iterations], 1e-8);
}

TEST_P(SolverApi, TheMonitorOfOneRankStopsAll) {
  const auto system = matrix(a);
  const auto amg = solver(nullptr);
  Monitor monitor;
  EXPECT_SUCCESS(cairn_solver_set_monitor(amg.get(), Monitor::hear, &monitor));
  monitor.stop_stage = last_rank() ? "setup" : "";
  EXPECT_EQ(cairn_solver_setup(amg.get(), system.get()), CAIRN_STOPPED);
  monitor.stop_stage = last_rank() ? "solve" : "";
  EXPECT_SUCCESS(cairn_solver_setup(amg.get(), system.get()));
  Numbers x(size);
  EXPECT_EQ(solve(amg.get(), b, x), CAIRN_STOPPED);
  EXPECT_SUCCESS(cairn_solver_set_monitor(amg.get(), nullptr, nullptr));
  expect_solves(amg.get(), a);
}

}  // namespace
}  // namespace cairn::api
