// Renumbering within setup, which a caller must not see.
#include "amg/setup/renumbering.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "amg/defaults/defaults.hpp"
#include "amg/hierarchy.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

// Row k of the result is row former[k].
HostMatrix in_order(const HostMatrix& a, const Numbers& former) {
  std::vector<GlobalIndex> number_of(former.size());
  for (std::size_t k = 0; k < former.size(); ++k)
    number_of[static_cast<std::size_t>(former[k])] = static_cast<GlobalIndex>(k);
  HostMatrix moved{std::vector<HostRow>(a.height()), a.width};
  for (Count row = 0; row < a.height(); ++row) {
    for (const auto& [column, value] : a.rows[row]) moved.rows[number_of[row]][number_of[column]] = value;
  }
  return moved;
}

Numbers counting(Count size) {
  Numbers numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

HostMatrix shuffled(const HostMatrix& a) {
  Numbers order = counting(a.height());
  std::shuffle(order.begin(), order.end(), std::mt19937(1));
  return in_order(a, order);
}

class Renumbers : public OnEachPartition {
 protected:
  // In global numbers.
  Numbers whole_order(const Array<Index>& former_rows, const Partition& rows) {
    Numbers own;
    for (const Index row : download(context(), former_rows)) own.push_back(static_cast<double>(rows.first() + row));
    return gather(ranks(), own);
  }
};
CAIRN_ON_EACH_BACKEND(Renumbers);

TEST_P(Renumbers, RowsAndColumnsAlike) {
  for (const HostMatrix& a : {shuffled(laplacian(40)), shifted(random_matrix(700, 700, 0, 3, 1), 2), identity(5)}) {
    for_each_deal([&] {
      const Grid grid = make_grid(context(), joined(a));
      const Array<Index> former_rows = order_by_patches(context(), grid.a.local);
      const Numbers order = whole_order(former_rows, grid.a.rows), all = counting(a.height());
      ASSERT_TRUE(std::is_permutation(order.begin(), order.end(), all.begin()));
      const Grid moved = renumbered(context(), grid, former_rows);
      const HostMatrix expected = in_order(a, order);
      EXPECT_EQ(whole(moved.a), expected);
      expect_near(whole(moved.sums), expected * ones(a.height()), 1e-14);
    });
  }
}

TEST_P(Renumbers, SoThatNeighboursLieTogether) {
  const auto alone = make_test_context(GetParam(), std::make_shared<Communicator>());
  const HostMatrix a = laplacian(70);
  EXPECT_LT(measure_scatter(*alone, scatter_joined(*alone, a)), 0.2);
  const Grid grid = make_grid(*alone, scatter_joined(*alone, shuffled(a)));
  EXPECT_GT(measure_scatter(*alone, grid.a), 0.9);
  EXPECT_LT(measure_scatter(*alone, renumbered(*alone, grid, order_by_patches(*alone, grid.a.local)).a), 0.3);
}

TEST(Scatter, IsMeasuredUnlessTheSmootherMayNeedTheOrder) {
  MatrixProperties large;
  large.rows = 1000000;
  for (const std::string smoother : {"auto", "jacobi", "l1_jacobi", "gauss_seidel", "ilu"}) {
    Options options;
    options.set("smoother", smoother);
    EXPECT_EQ(needs_scatter(options, large, {}), smoother != "gauss_seidel" && smoother != "ilu") << smoother;
  }
}

// Without coarse levels the cycle does not depend on the numbers.
TEST_P(Renumbers, UnseenByWhoeverAppliesTheCycle) {
  const HostMatrix a = shuffled(shifted(graph_laplacian({1200, 4}), 0.5));
  const Numbers r = random_vector(1200, 1);
  Options options;
  options.max_levels = 1;
  options.coarse_solver = CoarseSolver::smoother;
  options.coarsest_sweeps = 3;
  const auto results_of = [&](Renumbering choice) {
    options.renumbering = choice;
    Hierarchy hierarchy(context(), stored(scaled(a, 2)), options);
    EXPECT_TRUE(hierarchy.refresh_finest(stored(a)));
    EXPECT_EQ(hierarchy.options().renumbering, choice);
    Cycle& cycle = hierarchy.cycle();
    const Array<double> given = dealt(r), z = dealt(r), second = dealt(r);
    std::vector<Numbers> results;
    cycle.apply(given, z);
    results.push_back(whole(z));
    cycle.apply_transposed(given, 1, z);
    results.push_back(whole(z));
    cycle.reserve_columns(2);
    cycle.apply_many({2, {given, given}}, {2, {z, second}}, nullptr);
    results.push_back(whole(second));
    return results;
  };
  const std::vector<Numbers> expected = results_of(Renumbering::off), found = results_of(Renumbering::on);
  for (std::size_t k = 0; k < expected.size(); ++k) expect_near(found[k], expected[k], 1e-5);
}

}  // namespace
}  // namespace cairn
