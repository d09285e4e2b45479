// Singular systems, with and without a solution, and with and without their null space.
#include <cmath>

#include "tests/krylov/fixture.hpp"
#include "tests/support/expect_error.hpp"

namespace cairn::krylov_tests {
namespace {

// Pure Neumann, with a preconditioner that converges by itself.
System neumann(bool symmetric = true) {
  System system{graph_laplacian({24, 8, symmetric})};
  for (GlobalIndex i = 0; i < 24; ++i) system.preconditioner.rows[i][i] = 0.7 / system.a.rows[i].at(i);
  system.b = system.a * random_vector(24, 3);
  system.guess = ones(24);
  return system;
}

class Singular : public KrylovFixture {
 protected:
  KrylovSettings with_null_space(KrylovMethod method, const std::vector<Numbers>& vectors) {
    KrylovSettings settings = settings_for(method, 1e-8, 400, 20);
    for (const Numbers& vector : vectors) settings.null_space.push_back(dealt(vector));
    return settings;
  }
};
CAIRN_ON_EACH_BACKEND(Singular);

TEST_P(Singular, AConsistentSystemConvergesWithOrWithoutItsNullSpace) {
  for (const KrylovMethod method : methods) {
    SCOPED_TRACE(concatenate("method ", static_cast<int>(method)));
    // Without symmetry, b is not orthogonal to the null space.
    const System system = neumann(is_cg(method));
    EXPECT_EQ(solve(system, with_null_space(method, {})).ending, Ending::converged);
    const Outcome outcome = solve(system, with_null_space(method, {scaled(ones(24), -3e200)}));
    EXPECT_EQ(outcome.ending, Ending::converged);
    EXPECT_LT(system.relative_residual(outcome.x), 1e-8);
    EXPECT_NEAR(dot(outcome.x, ones(24)), 0, 1e-12);
  }
}

TEST_P(Singular, TheVectorsNeedNotBeOrthogonal) {
  System system{graph_laplacian({25, 8})};
  system.a.rows.insert(system.a.rows.end(), {{{25, 1}, {26, -1}}, {{25, -1}, {26, 1}}});
  system.a.width = 27;
  system = {system.a, identity(27), system.a * random_vector(27, 1), random_vector(27, 2)};
  Numbers second_part(27);
  second_part[25] = second_part[26] = 1;
  for_each_deal([&] {
    const Outcome outcome = solve(system, with_null_space(KrylovMethod::cg, {ones(27), second_part}));
    EXPECT_EQ(outcome.ending, Ending::converged);
    EXPECT_NEAR(dot(outcome.x, ones(27)), 0, 1e-12);
    EXPECT_NEAR(dot(outcome.x, second_part), 0, 1e-12);
  });
}

TEST_P(Singular, AnInconsistentRightHandSideIsNamed) {
  System system = neumann();
  system.b = system.b + scaled(ones(24), 1e-3);
  const double least = dot(system.b, ones(24)) / norm(ones(24)) / norm(system.b);
  for (const KrylovMethod method : methods) {
    SCOPED_TRACE(concatenate("method ", static_cast<int>(method)));
    const Outcome told = solve(system, with_null_space(method, {ones(24)}));
    EXPECT_EQ(told.iterations, 0);
    EXPECT_EQ(told.x, system.guess);
    for (const Outcome& outcome : {told, solve(system, settings_for(method, 1e-8, 60, 20))}) {
      EXPECT_EQ(outcome.ending, Ending::inconsistent);
      EXPECT_NEAR(outcome.least_residual / least, 1, 1e-9);
    }
  }
}

TEST_P(Singular, AnInconsistencyWithinTheToleranceIsBorne) {
  System system = neumann();
  system.b = system.b + scaled(ones(24), 0.9e-8 * norm(system.b) / norm(ones(24)));
  for (const KrylovMethod method : methods) {
    const Outcome outcome = solve(system, with_null_space(method, {ones(24)}));
    EXPECT_EQ(outcome.ending, Ending::converged) << static_cast<int>(method);
    EXPECT_LT(system.relative_residual(outcome.x), 1e-8);
  }
}

TEST_P(Singular, OtherFailuresAreNotBlamedOnTheRightHandSide) {
  const System nearly{shifted(neumann().a, 1e-10)};
  for (const System& system : {nearly, neumann(), neumann(false)}) {
    EXPECT_EQ(solve(system, settings_for(KrylovMethod::gmres, 1e-8, 2)).ending, Ending::out_of_iterations);
  }
}

TEST_P(Singular, ANullSpaceThatIsNoneIsRefused) {
  const auto expect_refused = [&](const std::vector<Numbers>& vectors, const char* text) {
    expect_error(Status::invalid_input, text, [&] { solve(neumann(), with_null_space(KrylovMethod::cg, vectors)); });
  };
  expect_refused({Numbers(24)}, "vector 0 is zero");
  expect_refused({ones(24), scaled(ones(24), 2)}, "vector 1 depends");
  expect_refused({ones(24), random_vector(24, 1)}, "vector 1 is not in the null space");
  expect_refused({scaled(ones(24), NAN)}, "vector 0 is not finite");
  expect_refused({ones(48)}, "entries on rank");
}

}  // namespace
}  // namespace cairn::krylov_tests
