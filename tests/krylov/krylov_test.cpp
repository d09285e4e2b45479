// The iterates are checked against what defines them: each is the best in its Krylov space, or follows a recurrence.
#include <algorithm>
#include <cmath>

#include "tests/krylov/fixture.hpp"

namespace cairn::krylov_tests {
namespace {

// Of x plus the span of (M A)^j M r for j below `steps`, the point with the least energy of the error for CG, and with
// the least residual for GMRES.
Numbers best_iterate(const System& system, KrylovMethod method, Numbers x, int steps) {
  const Numbers residual = system.b - system.a * x;
  std::vector<Numbers> basis, images;
  for (int j = 0; j < steps; ++j) {
    Numbers v = system.preconditioner * (j == 0 ? residual : images.back());
    for (int pass = 0; pass < 2; ++pass) {
      for (const Numbers& earlier : basis) v = v - scaled(earlier, dot(earlier, v));
    }
    basis.push_back(scaled(v, 1 / norm(v)));
    images.push_back(system.a * basis.back());
  }
  // The new residual is orthogonal to these.
  const std::vector<Numbers>& tests = is_cg(method) ? basis : images;
  HostMatrix projected{std::vector<HostRow>(steps), steps};
  Numbers right_side;
  for (int i = 0; i < steps; ++i) {
    for (int j = 0; j < steps; ++j) projected.rows[i][j] = dot(tests[i], images[j]);
    right_side.push_back(dot(tests[i], residual));
  }
  const Numbers factors = dense_solution(projected, right_side);
  for (int j = 0; j < steps; ++j) x = x + scaled(basis[j], factors[j]);
  return x;
}

Numbers serial_bicgstab(const System& system, int steps) {
  Numbers x = system.guess, r = system.b - system.a * x, p = r;
  const Numbers shadow = r;
  for (int step = 0; step < steps; ++step) {
    const Numbers y = system.preconditioner * p, v = system.a * y;
    const double rho = dot(shadow, r), alpha = rho / dot(shadow, v);
    const Numbers s = r - scaled(v, alpha), z = system.preconditioner * s, t = system.a * z;
    const double omega = dot(t, s) / dot(t, t);
    x = x + scaled(y, alpha) + scaled(z, omega);
    r = s - scaled(t, omega);
    p = r + scaled(p - scaled(v, omega), dot(shadow, r) / rho * alpha / omega);
  }
  return x;
}

// Each step makes the energy of the error least along M r, once that is conjugate to the step before.
Numbers serial_flexible_cg(const System& system, int steps) {
  Numbers x = system.guess, p;
  for (int step = 0; step < steps; ++step) {
    const Numbers r = system.b - system.a * x, z = system.preconditioner * r;
    p = step == 0 ? z : z - scaled(p, dot(z, system.a * p) / dot(p, system.a * p));
    x = x + scaled(p, dot(p, r) / dot(p, system.a * p));
  }
  return x;
}

// Takes turns between two matrices, so it is not linear.
class Alternating : public Operator {
 public:
  Alternating(Operator& first, Operator& second)
      : Operator(first.context(), first.rows()), next_(&first), other_(&second) {}

  void apply(const double* x, double* y) override {
    next_->apply(x, y);
    std::swap(next_, other_);
  }
  bool recordable() const override { return false; }

 private:
  Operator *next_, *other_;
};

class Krylov : public KrylovFixture {
 protected:
  void expect_iterate(const System& system, const KrylovSettings& settings, const Numbers& expected) {
    const Outcome outcome = solve(system, settings);
    EXPECT_EQ(outcome.ending, Ending::out_of_iterations);
    EXPECT_EQ(outcome.iterations, settings.max_iterations);
    EXPECT_NEAR(outcome.residual, system.relative_residual(expected), 1e-10);
    expect_near(outcome.x, expected, 1e-10);
  }
};
CAIRN_ON_EACH_BACKEND(Krylov);

// GMRES takes its basis in batches of 8.
TEST_P(Krylov, EachIterateIsTheBestInItsSpace) {
  for (const KrylovMethod method : optimal_methods) {
    const System system = sample(method);
    for (const int steps : {0, 1, 2, 8, 9, 18}) {
      SCOPED_TRACE(concatenate("method ", static_cast<int>(method), ", ", steps, " steps"));
      const Numbers expected = best_iterate(system, method, system.guess, steps);
      for_each_deal([&] { expect_iterate(system, settings_for(method, 1e-14, steps), expected); });
    }
  }
}

TEST_P(Krylov, TheOtherMethodsFollowTheirRecurrences) {
  const System nonsymmetric = sample(KrylovMethod::bicgstab), alone = sample(KrylovMethod::none);
  System skewed = sample(KrylovMethod::cg);
  skewed.preconditioner = shifted(scaled(nonsymmetric.a, -0.1), 1);
  for (const int steps : {1, 2, 6}) {
    Numbers x = alone.guess;
    for (int step = 0; step < steps; ++step) x = x + alone.preconditioner * (alone.b - alone.a * x);
    for_each_deal([&] {
      expect_iterate(nonsymmetric, settings_for(KrylovMethod::bicgstab, 1e-14, steps),
                     serial_bicgstab(nonsymmetric, steps));
      expect_iterate(skewed, settings_for(KrylovMethod::flexible_cg, 1e-14, steps), serial_flexible_cg(skewed, steps));
      expect_iterate(alone, settings_for(KrylovMethod::none, 1e-14, steps), x);
    });
  }
}

TEST_P(Krylov, APreconditionerThatDivergesAloneBreaksDown) {
  const Outcome outcome = solve(sample(KrylovMethod::cg), settings_for(KrylovMethod::none, 1e-8, 500));
  EXPECT_EQ(outcome.ending, Ending::broke_down);
  EXPECT_LT(outcome.iterations, 50);
}

TEST_P(Krylov, GmresKeepsOneBasisForALinearPreconditioner) {
  const System system{tridiagonal(4000)};
  std::vector<double> peaks;
  for (const KrylovMethod method : {KrylovMethod::gmres, KrylovMethod::flexible_gmres}) {
    context().pool().reset_peak();
    solve(system, settings_for(method, 1e-14, 12));
    peaks.push_back(ranks().sum(static_cast<double>(context().pool().peak_bytes())));
  }
  EXPECT_GT(peaks[1] - peaks[0], 10.0 * 4000 * sizeof(double));
}

TEST_P(Krylov, GivesUpEarlyOnlyWhereTheRateIsTooSlow) {
  const System system{tridiagonal(size)};
  KrylovSettings settings = settings_for(KrylovMethod::gmres, 1e-8, 200, 2);
  settings.gives_up_early = true;
  const Outcome slow = solve(system, settings);
  EXPECT_EQ(slow.ending, Ending::stalled);
  EXPECT_LT(slow.iterations, 100);
  EXPECT_NEAR(slow.residual, system.relative_residual(slow.x), 1e-12);
  const Outcome steady = solve({shifted(system.a, 0.2)}, settings);
  EXPECT_EQ(steady.ending, Ending::converged);
  EXPECT_GT(steady.iterations, 50);
}

TEST_P(Krylov, GmresRestartsFromItsLatestIterate) {
  const System system = sample(KrylovMethod::gmres);
  for (const auto& [restart, steps] : {std::pair{1, 3}, {4, 12}, {9, 20}}) {
    Numbers x = system.guess;
    for (int left = steps; left > 0; left -= restart) {
      x = best_iterate(system, KrylovMethod::gmres, x, std::min(left, restart));
    }
    expect_iterate(system, settings_for(KrylovMethod::gmres, 1e-14, steps, restart), x);
  }
}

TEST_P(Krylov, GmresRestartsEarlyOnlyWhileItConvergesFast) {
  for (const bool fast : {true, false}) {
    System system = sample(KrylovMethod::gmres);
    if (fast) system.a = shifted(system.a, 4);
    const Numbers third = best_iterate(system, KrylovMethod::gmres, system.guess, 3);
    ASSERT_EQ(system.relative_residual(third) < system.relative_residual(system.guess) / 16, fast);
    const int iterations = fast ? 5 : 7;
    KrylovSettings settings = settings_for(KrylovMethod::gmres, 1e-14, iterations);
    settings.restart.early = true;
    expect_iterate(system, settings,
                   best_iterate(system, KrylovMethod::gmres, fast ? third : system.guess, fast ? 2 : iterations));
  }
}

TEST_P(Krylov, EndsAtTheFirstIterateThatMeetsTheTolerance) {
  for (const KrylovMethod method : optimal_methods) {
    const System system = sample(method);
    KrylovSettings settings = settings_for(method, 1e-3, 100);
    Numbers heard, expected;
    settings.monitor = [&](int iteration, double residual) {
      heard.push_back(residual);
      return iteration == static_cast<int>(heard.size());
    };
    const Outcome outcome = solve(system, settings);
    for (int steps = 1; expected.empty() || expected.back() > settings.tolerance; ++steps) {
      expected.push_back(system.relative_residual(best_iterate(system, method, system.guess, steps)));
    }
    EXPECT_EQ(outcome.ending, Ending::converged);
    EXPECT_EQ(outcome.iterations, static_cast<int>(expected.size()));
    expect_near(heard, expected, 1e-8);
  }
}

TEST_P(Krylov, AMonitorThatStopsLeavesTheLatestIterate) {
  for (const KrylovMethod method : optimal_methods) {
    const System system = sample(method);
    KrylovSettings settings = settings_for(method, 1e-8, 100);
    settings.monitor = [](int iteration, double /*residual*/) { return iteration < 3; };
    const Outcome outcome = solve(system, settings);
    EXPECT_EQ(outcome.ending, Ending::stopped);
    expect_near(outcome.x, best_iterate(system, method, system.guess, 3), 1e-10);
  }
}

TEST_P(Krylov, AnySignAndScale) {
  for (const KrylovMethod method : methods) {
    const System plain = sample(method);
    const Numbers expected = dense_solution(plain.a, plain.b);
    for (const auto& [of_a, of_b] : {std::pair{-1.0, 1.0}, {1, 1e-290}, {1, 1e290}, {1e200, 1e200}, {1e-200, 1}}) {
      const System system{scaled(plain.a, of_a), scaled(plain.preconditioner, 1 / of_a), scaled(plain.b, of_b)};
      const Outcome outcome = solve(system, settings_for(method, 1e-12, 200));
      EXPECT_EQ(outcome.ending, Ending::converged);
      expect_near(outcome.x, scaled(expected, of_b / of_a), 1e-9);
    }
  }
}

TEST_P(Krylov, AnExactPreconditionerNeedsOneStep) {
  for (const KrylovMethod method : methods) {
    const System system{scaled(identity(3), 4), scaled(identity(3), 0.25), {0, 2, 0}};
    for_each_deal([&] {
      const Outcome outcome = solve(system, settings_for(method, 1e-14, 10));
      EXPECT_EQ(outcome.ending, Ending::converged);
      EXPECT_EQ(outcome.iterations, 1);
      EXPECT_EQ(outcome.x, (Numbers{0, 0.5, 0}));
    });
  }
}

TEST_P(Krylov, GmresTakesAPreconditionerThatVaries) {
  const System system = sample(KrylovMethod::gmres);
  MatrixOperator first = product(system.preconditioner), second = product(scaled(identity(size), 3));
  Alternating preconditioner(first, second);
  KrylovSettings settings = settings_for(KrylovMethod::gmres, 1e-14, 12);
  double promised = 0;
  settings.monitor = [&](int /*iteration*/, double residual) { return (promised = residual) > 0; };
  const Outcome outcome = solve(system, preconditioner, settings);
  EXPECT_NEAR(system.relative_residual(outcome.x), promised, 1e-12);
  EXPECT_LT(promised, 0.1 * system.relative_residual(system.guess));
}

// The recurrences go on falling long after the true residual has met rounding.
TEST_P(Krylov, AToleranceBelowRoundingIsNotClaimed) {
  for (const KrylovMethod method : methods) {
    const System system = sample(method);
    const Outcome outcome = solve(system, settings_for(method, 1e-18, 2000, 20));
    EXPECT_EQ(outcome.ending, Ending::stalled);
    EXPECT_GT(outcome.residual, 1e-18);
    EXPECT_LT(system.relative_residual(outcome.x), 1e-13);
  }
}

TEST_P(Krylov, GmresStallsOnAShiftUnlessItsBasisIsWhole) {
  System system{{{}, 12}, identity(12), Numbers(12), Numbers(12)};
  for (GlobalIndex i = 0; i < 12; ++i) system.a.rows.push_back({{(i + 1) % 12, 1}});
  system.b[0] = 1;
  const Outcome restarted = solve(system, settings_for(KrylovMethod::gmres, 1e-8, 500, 11));
  EXPECT_EQ(restarted.ending, Ending::stalled);
  EXPECT_EQ(restarted.residual, 1);
  const Outcome unbroken = solve(system, settings_for(KrylovMethod::gmres, 1e-8, 500, 12));
  EXPECT_EQ(unbroken.ending, Ending::converged);
  expect_near(unbroken.x, transposed(system.a) * system.b, 1e-14);
}

TEST_P(Krylov, CgBreaksDownOnAnIndefiniteMatrix) {
  const System system{shifted(tridiagonal(size), -1)};
  for (const KrylovMethod method : {KrylovMethod::cg, KrylovMethod::single_reduction_cg}) {
    const Outcome outcome = solve(system, settings_for(method, 1e-8, 500));
    EXPECT_EQ(outcome.ending, Ending::broke_down);
    expect_near(outcome.x, best_iterate(system, method, system.guess, outcome.iterations), 1e-10);
  }
}

TEST_P(Krylov, ABrokenPreconditionerLeavesTheGuess) {
  for (const KrylovMethod method : methods) {
    for (const double factor : {0.0, std::nan(""), HUGE_VAL}) {
      System system = sample(method);
      system.preconditioner = scaled(identity(size), factor);
      const Outcome outcome = solve(system, settings_for(method, 1e-8, 100));
      EXPECT_EQ(outcome.ending, Ending::broke_down);
      EXPECT_EQ(outcome.x, system.guess);
    }
  }
}

}  // namespace
}  // namespace cairn::krylov_tests
