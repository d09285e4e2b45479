// The iterates are checked against what defines them: each is the best in its Krylov space.
#include "krylov/krylov.hpp"

#include <algorithm>
#include <cmath>

#include "parcsr/matrix_operator.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

using Ending = KrylovResult::Ending;

constexpr Count size = 60;
constexpr std::initializer_list<KrylovMethod> methods = {KrylovMethod::cg, KrylovMethod::gmres};

struct System {
  HostMatrix a;
  HostMatrix preconditioner = identity(a.height());
  Numbers b = random_vector(a.height(), 1);
  Numbers guess = Numbers(a.height());

  double relative_residual(const Numbers& x) const { return norm(b - a * x) / norm(b); }
};

// It is symmetric only for CG.
System sample(KrylovMethod method) {
  return {shifted(graph_laplacian({size, 4, method == KrylovMethod::cg}), 0.05),
          shifted(scaled(tridiagonal(size), -0.1), 1), random_vector(size, 1), random_vector(size, 2)};
}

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
  const std::vector<Numbers>& tests = method == KrylovMethod::cg ? basis : images;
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

KrylovSettings settings_for(KrylovMethod method, double tolerance, int max_iterations, int restart = size) {
  return {method, tolerance, max_iterations, restart, {}};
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

class Krylov : public OnEachPartition {
 protected:
  struct Outcome : KrylovResult {
    Numbers x;
  };

  MatrixOperator product(const HostMatrix& matrix) { return {context(), stored(matrix), Provider::cairn}; }

  Outcome solve(const System& system, Operator& preconditioner, const KrylovSettings& settings) {
    MatrixOperator a = product(system.a);
    const Array<double> b = dealt(system.b), x = dealt(system.guess);
    const KrylovResult result = krylov_solve(a, preconditioner, b, x, settings);
    EXPECT_EQ(whole(b), system.b);
    return {result, whole(x)};
  }

  Outcome solve(const System& system, const KrylovSettings& settings) {
    MatrixOperator preconditioner = product(system.preconditioner);
    return solve(system, preconditioner, settings);
  }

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
  for (const KrylovMethod method : methods) {
    const System system = sample(method);
    for (const int steps : {0, 1, 2, 8, 9, 18}) {
      SCOPED_TRACE(concatenate("method ", static_cast<int>(method), ", ", steps, " steps"));
      const Numbers expected = best_iterate(system, method, system.guess, steps);
      for_each_deal([&] { expect_iterate(system, settings_for(method, 1e-14, steps), expected); });
    }
  }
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

TEST_P(Krylov, EndsAtTheFirstIterateThatMeetsTheTolerance) {
  for (const KrylovMethod method : methods) {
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
  for (const KrylovMethod method : methods) {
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

TEST_P(Krylov, ASystemWithoutASolutionIsNotClaimed) {
  const System system{graph_laplacian({size, 4})};
  // No x removes the part of b along the constants.
  const double least = std::abs(dot(system.b, ones(size))) / norm(ones(size)) / norm(system.b);
  for (const KrylovMethod method : methods) {
    const Outcome outcome = solve(system, settings_for(method, 1e-8, 150, 20));
    EXPECT_NE(outcome.ending, Ending::converged);
    EXPECT_GT(outcome.residual, 0.99 * least);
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
  const Outcome outcome = solve(system, settings_for(KrylovMethod::cg, 1e-8, 500));
  EXPECT_EQ(outcome.ending, Ending::broke_down);
  expect_near(outcome.x, best_iterate(system, KrylovMethod::cg, system.guess, outcome.iterations), 1e-10);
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
}  // namespace cairn
