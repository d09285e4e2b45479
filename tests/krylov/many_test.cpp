// Several right-hand sides in one call. Each must fare as it does alone.
#include <cmath>

#include "tests/krylov/fixture.hpp"
#include "tests/support/expect_error.hpp"

namespace cairn::krylov_tests {
namespace {

class Many : public KrylovFixture {
 protected:
  // The systems share the first one's matrices.
  std::vector<Outcome> solve_all(const std::vector<System>& systems, const KrylovSettings& settings) {
    MatrixOperator a = product(systems[0].a), preconditioner = product(systems[0].preconditioner);
    std::vector<Array<double>> b, x;
    for (const System& system : systems) {
      b.push_back(dealt(system.b));
      x.push_back(dealt(system.guess));
    }
    std::vector<Outcome> outcomes;
    for (const KrylovResult& result : krylov_solve_many(a, preconditioner, b, x, settings)) {
      outcomes.push_back({result, whole(x[outcomes.size()])});
    }
    return outcomes;
  }

  // They differ in scale, and end at different iterations. One is zero, and one is solved already.
  static std::vector<System> varied(KrylovMethod method, int count) {
    std::vector<System> systems(count, sample(method));
    for (int k = 0; k < count; ++k) {
      System& system = systems[k];
      system.a = shifted(system.a, 2);
      const Numbers x = scaled(random_vector(size, k), k == 1 ? 0 : std::pow(1e90, k % 7 - 3));
      system.b = system.a * x;
      system.guess = k == 1 ? ones(size) : scaled(x, k == 2 ? 1 : 1 - std::pow(0.1, k % 4));
    }
    return systems;
  }
};
CAIRN_ON_EACH_BACKEND(Many);

TEST_P(Many, EachColumnFaresAsItDoesAlone) {
  for (const KrylovMethod method : methods) {
    const std::vector<System> systems = varied(method, 13);
    const KrylovSettings settings = settings_for(method, 2e-5, 100, 5);
    const std::vector<Outcome> outcomes = solve_all(systems, settings);
    for (std::size_t k = 0; k < systems.size(); ++k) {
      SCOPED_TRACE(concatenate("method ", static_cast<int>(method), ", column ", k));
      const Outcome alone = solve(systems[k], settings);
      EXPECT_EQ(outcomes[k].ending, Ending::converged);
      EXPECT_EQ(outcomes[k].iterations, alone.iterations);
      EXPECT_NEAR(outcomes[k].residual, alone.residual, 1e-10);
      expect_near(outcomes[k].x, alone.x, 1e-10);
    }
  }
}

TEST_P(Many, TooFewForABatchGoOneByOne) {
  std::vector<int> heard;
  KrylovSettings settings = settings_for(KrylovMethod::cg, 1e-14, 2);
  settings.monitor = [&](int iteration, double /*residual*/) {
    heard.push_back(iteration);
    return true;
  };
  settings.least_batch = 3;
  solve_all({2, sample(KrylovMethod::cg)}, settings);
  solve_all({3, sample(KrylovMethod::cg)}, settings);
  EXPECT_EQ(heard, (std::vector{1, 2, 1, 2, 1, 1, 1, 2, 2, 2}));
}

// The products of so many bases pass what the mailbox holds.
TEST_P(Many, LongBases) {
  const std::vector<System> systems(10, {tridiagonal(44)});
  for (const Outcome& outcome : solve_all(systems, settings_for(KrylovMethod::gmres, 1e-8, 44))) {
    EXPECT_EQ(outcome.ending, Ending::converged);
    EXPECT_LT(systems[0].relative_residual(outcome.x), 1e-8);
  }
}

TEST_P(Many, AColumnThatFailsLeavesTheOthersAlone) {
  std::vector<System> systems(3, {graph_laplacian({30, 8})});
  systems[0].b = systems[0].a * systems[0].b;
  systems[2].b = scaled(systems[0].b, 2);
  for_each_deal([&] {
    const std::vector<Outcome> outcomes = solve_all(systems, settings_for(KrylovMethod::cg, 1e-8, 60));
    EXPECT_EQ(outcomes[1].ending, Ending::inconsistent);
    for (const int k : {0, 2}) EXPECT_LT(systems[k].relative_residual(outcomes[k].x), 1e-8);
  });
}

TEST_P(Many, AMonitorStopsThemAll) {
  const std::vector<System> systems(12, sample(KrylovMethod::cg));
  KrylovSettings settings = settings_for(KrylovMethod::cg, 1e-8, 100);
  int calls = 0;
  settings.monitor = [&](int /*iteration*/, double /*residual*/) { return ++calls < 14; };
  const std::vector<Outcome> outcomes = solve_all(systems, settings);
  EXPECT_EQ(calls, 14);
  for (const Outcome& outcome : outcomes) {
    EXPECT_EQ(outcome.ending, Ending::stopped);
    EXPECT_NEAR(outcome.residual, systems[0].relative_residual(outcome.x), 1e-12);
  }
}

TEST_P(Many, AColumnThatIsNotFiniteIsNamed) {
  std::vector<System> systems(12, sample(KrylovMethod::cg));
  systems[11].b[7] = NAN;
  expect_error(Status::invalid_input, "b[11] is not finite in row 7",
               [&] { solve_all(systems, settings_for(KrylovMethod::cg, 1e-8, 100)); });
}

TEST_P(Many, TheProductOfDoublesAndOfFloats) {
  for (const int longest : {5, 12, 80}) {
    const Count rows = on_gpu() ? 20000 : 90;
    const HostMatrix matrix = random_matrix(rows, rows, 0, longest, 1);
    MatrixOperator a = product(matrix);
    for (const int count : {1, 3, most_columns}) {
      std::vector<Array<float>> floats;
      std::vector<Array<double>> doubles, results;
      Columns<const float> narrow;
      Columns<const double> wide;
      Columns<double> y;
      for (int k = 0; k < count; ++k) {
        narrow.add(floats.emplace_back(dealt<float>(random_vector(rows, k))));
        wide.add(doubles.emplace_back(dealt(scaled(whole(floats[k]), 4))));
        y.add(results.emplace_back(context(), a.rows()));
      }
      const Array<Batch<double>> dots(context(), 1);
      const auto expect_products = [&](bool with_dots) {
        for (int k = 0; k < count; ++k) {
          const Numbers x = whole(doubles[k]), expected = matrix * x;
          expect_near(whole(results[k]), expected, 1e-14);
          const double found = with_dots ? ranks().sum(read_back(context(), dots.data())[k]) : dot(x, expected);
          EXPECT_NEAR(found, dot(x, expected), 1e-13 * norm(x) * norm(expected));
          set_zero(context(), results[k]);
        }
        set_zero(context(), dots);
      };
      a.apply_many(wide, y, dots);
      expect_products(true);
      a.float_operands()->apply_from_floats(narrow, 4, y, count == 3 ? dots.data() : nullptr);
      expect_products(count == 3);
    }
  }
}

}  // namespace
}  // namespace cairn::krylov_tests
