// The solver's calls that take lists of vectors, or other knowledge of the system.
#include <cmath>

#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

constexpr Count side = 12;
constexpr Count size = side * side;

HostMatrix neumann() {
  HostMatrix a = laplacian(side);
  const Numbers sums = a * ones(size);
  for (GlobalIndex i = 0; i < size; ++i) a.rows[i][i] -= sums[i];
  return a;
}

Numbers without_mean(const Numbers& numbers) { return numbers - scaled(ones(size), dot(numbers, ones(size)) / size); }

struct List {
  std::vector<Owned<cairn_vector>> owned;
  std::vector<cairn_vector*> handles;

  int count() const { return static_cast<int>(handles.size()); }
};

class Lists : public ApiTest {
 protected:
  List list(const std::vector<Numbers>& vectors) const {
    List made;
    for (const Numbers& numbers : vectors) made.handles.push_back(made.owned.emplace_back(vector(numbers)).get());
    return made;
  }

  cairn_status solve_many(cairn_solver* amg, const std::vector<Numbers>& b, std::vector<Numbers>& x) const {
    const List sides = list(b), unknowns = list(std::vector(b.size(), Numbers(size)));
    const cairn_status status =
        cairn_solver_solve_many(amg, sides.count(), sides.handles.data(), unknowns.handles.data());
    x.clear();
    for (const cairn_vector* unknown : unknowns.handles) x.push_back(values(unknown, size));
    return status;
  }

  const HostMatrix a = laplacian(side);
};
CAIRN_API_SUITE(Lists, each_backend_and_depth());

TEST_P(Lists, EachRightHandSideMeetsItsOwnTolerance) {
  std::vector<Numbers> b, x;
  for (int k = 0; k < 19; ++k) b.push_back(scaled(random_vector(size, k), std::pow(10.0, 10 * (k - 9))));
  b.emplace_back(size);
  for (const char* method : {"cg", "gmres"}) {
    EXPECT_SUCCESS(solve_many(solver(matrix(a).get(), {{"krylov", method}}).get(), b, x));
    for (std::size_t k = 0; k + 1 < b.size(); ++k) EXPECT_LE(relative_residual(a, x[k], b[k]), 1e-8) << method << k;
    EXPECT_EQ(x.back(), b.back());
  }
}

TEST_P(Lists, NoRightHandSideIsNoWork) {
  const auto amg = solver(matrix(a).get());
  EXPECT_SUCCESS(cairn_solver_solve_many(amg.get(), 0, nullptr, nullptr));
  EXPECT_EQ(statistic(amg.get(), "iterations"), 0);
}

TEST_P(Lists, SolutionsMayNotShareMemory) {
  const List b = list({ones(size), ones(size)});
  const auto x = vector(ones(size));
  const std::vector<cairn_vector*> twice{x.get(), x.get()};
  expect_invalid(cairn_solver_solve_many(solver(matrix(a).get()).get(), 2, b.handles.data(), twice.data()),
                 "x[0] and x[1] overlap");
}

TEST_P(Lists, SolutionsAreOrthogonalToTheNullSpace) {
  const auto amg = solver(matrix(neumann()).get());
  EXPECT_SUCCESS(cairn_solver_set_null_space(amg.get(), 1, list({ones(size)}).handles.data()));
  const Numbers b = without_mean(random_vector(size, 1));
  const Numbers x = solution(amg.get(), b);
  EXPECT_LE(relative_residual(neumann(), x, b), 1e-8);
  EXPECT_NEAR(dot(x, ones(size)), 0, 1e-12 * size * norm(x));
}

TEST_P(Lists, AnInconsistentRightHandSideIsNamedAndTheOthersAreSolved) {
  const Numbers consistent = without_mean(random_vector(size, 1));
  std::vector<Numbers> x;
  const cairn_status status =
      solve_many(solver(matrix(neumann()).get()).get(), {consistent, consistent + ones(size)}, x);
  expect_failure(status, CAIRN_NOT_CONVERGED, "1 of 2 right-hand sides failed; for b[1]");
  expect_failure(status, CAIRN_NOT_CONVERGED, "the right-hand side is inconsistent");
  EXPECT_LE(relative_residual(neumann(), x[0], consistent), 1e-8);
}

// Scaling rows and columns by random signs hides the smooth vector from any method that assumes a constant.
TEST_P(Lists, ANearNullSpaceChoosesAggregationAndSavesIterations) {
  Numbers signs = random_vector(size, 3);
  for (double& sign : signs) sign = std::copysign(1.0, sign);
  HostMatrix flipped = a;
  for (GlobalIndex i = 0; i < size; ++i) {
    for (auto& [j, value] : flipped.rows[i]) value *= signs[i] * signs[j];
  }
  const auto system = matrix(flipped);
  const Numbers b = random_vector(size, 1);
  const auto blind = solver(system.get(), {{"coarsening", "aggregation"}, {"max_coarse_rows", "30"}});
  const auto told = solver(nullptr, {{"max_coarse_rows", "30"}});
  EXPECT_SUCCESS(cairn_solver_set_near_null_space(told.get(), 1, list({signs}).handles.data()));
  EXPECT_SUCCESS(cairn_solver_setup(told.get(), system.get()));
  EXPECT_EQ(option(told.get(), "coarsening"), "aggregation");
  for (cairn_solver* amg : {blind.get(), told.get()}) EXPECT_LE(relative_residual(flipped, solution(amg, b), b), 1e-8);
  EXPECT_LT(statistic(told.get(), "iterations"), statistic(blind.get(), "iterations"));
}

TEST_P(Lists, HintsForAnotherSizeAreRefusedAtSetupAndCanBeUndone) {
  const auto amg = solver(nullptr);
  const auto system = matrix(a);
  EXPECT_SUCCESS(cairn_solver_set_near_null_space(amg.get(), 1, list({ones(2 * size)}).handles.data()));
  expect_invalid(cairn_solver_setup(amg.get(), system.get()), "the near-null space is for");
  EXPECT_SUCCESS(cairn_solver_set_near_null_space(amg.get(), 0, nullptr));

  const Numbers places = ones(2 * size);
  EXPECT_SUCCESS(cairn_solver_set_coordinates(amg.get(), 1, 2 * size, places.data(), CAIRN_MEMORY_HOST));
  expect_invalid(cairn_solver_setup(amg.get(), system.get()), "there are coordinates for");
  EXPECT_SUCCESS(cairn_solver_set_coordinates(amg.get(), 0, 0, nullptr, CAIRN_MEMORY_HOST));
  EXPECT_SUCCESS(cairn_solver_setup(amg.get(), system.get()));
}

TEST_P(Lists, AMapOfComponentsDoesWhatInterleavingDoes) {
  block = 2;
  const Partition rows = partition(size);
  std::vector<int> components;
  for (GlobalIndex i = rows.first(); i < rows.end(); ++i) components.push_back(static_cast<int>(i % 2));
  const auto system = matrix(a);
  const auto mapped = solver(nullptr);
  EXPECT_SUCCESS(cairn_solver_set_components(mapped.get(), rows.local_size(), components.data(), CAIRN_MEMORY_HOST));
  EXPECT_SUCCESS(cairn_solver_setup(mapped.get(), system.get()));
  const Numbers r = random_vector(size, 1);
  EXPECT_EQ(cycle(mapped.get(), r), cycle(solver(system.get(), {{"unknowns_per_node", "2"}}).get(), r));
}

}  // namespace
}  // namespace cairn::api
