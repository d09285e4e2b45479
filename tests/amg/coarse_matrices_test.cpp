// What mixed precision does to a coarse matrix: it packs it, and the cycle leaves its weak couplings out.
#include <numeric>

#include "amg/hierarchy.hpp"
#include "amg/solve/thinning.hpp"
#include "tests/support/distributed.hpp"
#include "tests/support/packed.hpp"

namespace cairn {
namespace {

HostMatrix without_diagonal(HostMatrix a) {
  for (GlobalIndex i = 0; i < a.height(); ++i) a.rows[i].erase(i);
  return a;
}

// Its couplings span six decades, and its rows sum to `sum`.
HostMatrix uneven_graph(int neighbours, double sum) {
  HostMatrix a = without_diagonal(graph_laplacian({150, neighbours, true, 0.1}));
  for (GlobalIndex i = 0; i < a.height(); ++i) {
    double others = 0;
    for (auto& [j, value] : a.rows[i]) others += value *= std::pow(10.0, -(i + j) % 4 - i * j % 3);
    a.rows[i][i] = sum - others;
  }
  return a;
}

class CoarseMatrix : public OnEachPartition {
 protected:
  Grid packed_grid(const HostMatrix& a) {
    const Grid fine = make_grid(context(), joined(a));
    std::vector<Index> same_rows(fine.rows());
    std::iota(same_rows.begin(), same_rows.end(), 0);
    return make_coarse_grid(context(), joined(a), fine, upload(context(), same_rows), CoarseEntries::packed);
  }
};
CAIRN_ON_EACH_BACKEND(CoarseMatrix);

TEST_P(CoarseMatrix, PackingKeepsEachRowsSumAtAnyScale) {
  for_each_deal([&] {
    for (const double scale : {1.0, -1e-250, 1e250}) {
      for (const int neighbours : {3, 50}) {
        const HostMatrix a = scaled(uneven_graph(neighbours, 1e-9), scale);
        const Grid grid = packed_grid(a);
        EXPECT_TRUE(grid.a.local.columns.empty());
        const HostMatrix found = whole(grid.plain(context()));
        EXPECT_EQ(without_diagonal(found), in_21_bits(without_diagonal(a)));
        const Numbers sums = scaled(ones(a.height()), 1e-9 * scale);
        expect_near(found * ones(a.width), sums, 1e-4);
        expect_near(whole(grid.sums), sums, 1e-4);
      }
    }
  });
}

TEST_P(CoarseMatrix, ThinningDropsWhatIsWeakForBothEndsOnOneRank) {
  for_each_deal([&] {
    for (const int neighbours : {3, 12, 100}) {
      const Grid grid = packed_grid(uneven_graph(neighbours, 0));
      const HostMatrix a = whole(grid.plain(context()));
      const auto is_weak = [&](GlobalIndex i, double value) {
        double magnitude = 0;
        for (const auto& entry : a.rows[i]) magnitude += std::abs(entry.second);
        return 4 * std::abs(value) * static_cast<double>(a.rows[i].size() + 30) < magnitude;
      };
      const std::vector<GlobalIndex> bounds = bounds_of(ranks(), grid.a.rows);
      const auto owner = [&](GlobalIndex i) { return std::upper_bound(bounds.begin(), bounds.end(), i); };
      HostMatrix expected = without_diagonal(a);
      for (GlobalIndex i = 0; i < a.height(); ++i) {
        for (const auto& [j, value] : a.rows[i]) {
          if (owner(i) == owner(j) && is_weak(i, value) && is_weak(j, value)) expected.rows[i].erase(j);
        }
      }
      JoinedCsr thin = grid.a;
      thin.local = thinned(context(), grid);
      const HostMatrix found = whole(thin);
      EXPECT_EQ(without_diagonal(found), expected);
      EXPECT_EQ(found.nonzeros(), expected.nonzeros() + a.height());
      EXPECT_LT(found.nonzeros(), a.nonzeros());
    }
  });
}

TEST_P(CoarseMatrix, PlansOfARefreshRoundAsPackingDoes) {
  const HostMatrix a = shifted(graph_laplacian({400, 5}), 1e-3);
  const ParCsr matrix = stored(a);
  Options options;
  options.max_coarse_rows = 10;
  const auto applied = [&](const Hierarchy& hierarchy) {
    const Array<double> z(context(), hierarchy.cycle().rows());
    hierarchy.cycle().apply_scaled(dealt(random_vector(a.height(), 1)), 1, z);
    return whole(z);
  };
  Hierarchy planned(context(), matrix, options, true);
  ASSERT_EQ(planned.options().precision, Precision::mixed);
  ASSERT_TRUE(planned.refresh_galerkin(matrix));
  expect_near(applied(planned), applied(Hierarchy(context(), matrix, options)), 1e-10);
}

// Only a level of many rows is thinned, which the emulator is too slow for.
TEST_P(CoarseMatrix, AThinnedCycleIsSmallerAndStillSymmetric) {
  if (GetParam().lanes > 0) GTEST_SKIP() << "too large for the emulator";
  const HostMatrix a = shifted(graph_laplacian({Count{60000} * ranks().size(), 4}), 1e-3);
  const ParCsr matrix = stored(a);
  Options options;
  options.aggressive_levels = 0;
  options.coarse_sweeps = 2;
  const Hierarchy thin(context(), matrix, options);
  options.coarse_sweeps = 3;
  const Hierarchy full(context(), matrix, options);
  ASSERT_EQ(thin.levels()[1].nonzeros, full.levels()[1].nonzeros);
  EXPECT_LT(ranks().sum(thin.levels()[1].bytes), 0.95 * static_cast<double>(ranks().sum(full.levels()[1].bytes)));

  const auto applied = [&](const Numbers& r) {
    const Array<double> z(context(), thin.cycle().rows());
    thin.cycle().apply_scaled(dealt(r), 1, z);
    return whole(z);
  };
  const Numbers u = random_vector(a.height(), 1), v = random_vector(a.height(), 2);
  EXPECT_NEAR(dot(u, applied(v)), dot(v, applied(u)), 1e-9 * dot(u, applied(u)));
}

}  // namespace
}  // namespace cairn
