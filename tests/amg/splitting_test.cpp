// From a matrix to its coarse points: the survey, strength, PMIS, and the components of a system.
#include <cmath>

#include "amg/defaults/survey.hpp"
#include "amg/setup/classical/pmis.hpp"
#include "amg/setup/classical/splitting.hpp"
#include "amg/setup/components.hpp"
#include "parcsr/symmetry.hpp"
#include "tests/amg/reference.hpp"
#include "tests/support/distributed.hpp"
#include "tests/support/expect_error.hpp"

namespace cairn {
namespace {

// Rows of every width of group, of either sign, with positive couplings, stored zeros, ties and dominant diagonals.
std::vector<HostMatrix> samples() {
  HostMatrix uneven = graph_laplacian({90, 6, true, 0.3});
  for (GlobalIndex i = 0; i < 90; i += 7) uneven.rows[i][i] *= 20;
  for (GlobalIndex i = 1; i < 90; i += 9) uneven.rows[i][(i + 45) % 90] = 0;
  for (auto& [column, value] : uneven.rows[3]) value = -value;
  for (auto& [column, value] : uneven.rows[4]) value = std::abs(value);
  return {identity(3),
          tridiagonal(150),
          scaled(laplacian(11), -1e-200),
          uneven,
          graph_laplacian({130, 2, false}),
          graph_laplacian({110, 12, false, 0.2}),
          graph_laplacian({60, 30}),
          graph_laplacian({140, 120, false})};
}

class CoarseSelection : public OnEachPartition {
 protected:
  MatrixProperties properties(const HostMatrix& a) { return survey_grid(context(), joined(a)).second; }

  // With ones for values.
  HostMatrix pattern(const Grid& grid, const Csr& graph) {
    JoinedCsr matrix = grid.a;
    matrix.local = graph;
    matrix.local.values = upload(context(), ones(graph.columns.size()));
    const Numbers ends = as_numbers(graph.ends), starts = as_numbers(graph.starts);
    matrix.local.nonzeros = static_cast<Index>(dot(ends - starts, ones(graph.rows)));
    return whole(matrix);
  }

  Numbers as_numbers(const Array<Index>& array) {
    const std::vector<Index> host = download(context(), array);
    return {host.begin(), host.end()};
  }

  void expect_serial_pmis(const HostMatrix& a) {
    const reference::CoarsePoints coarse = reference::pmis(reference::strong_part(a));
    for_each_deal([&] {
      const Grid grid = make_grid(context(), joined(a));
      const Splitting splitting =
          split_by_flags(context(), grid, pmis(context(), grid, find_strength(context(), grid, {0.25, 0.9})));
      const GlobalIndex first = grid.a.rows.first();
      reference::CoarsePoints found;
      for (const double row : gather(ranks(), as_numbers(splitting.coarse_rows) + Numbers(a.height(), first))) {
        found.emplace(static_cast<GlobalIndex>(row), found.size());
      }
      EXPECT_EQ(found, coarse);
      expect_numbered(grid, splitting, coarse);
    });
  }

  // Each point and ghost knows its number on the next level.
  void expect_numbered(const Grid& grid, const Splitting& splitting, const reference::CoarsePoints& coarse) {
    const std::vector<GlobalIndex> ghosts = download(context(), grid.a.column_map);
    const std::vector<GlobalIndex> coarse_ghosts = download(context(), splitting.coarse_ghosts);
    const Index owned = splitting.coarse.local_size();
    std::vector<GlobalIndex> actual, expected;
    for (const Index column : download(context(), splitting.coarse_of)) {
      const auto place = static_cast<Index>(actual.size());
      const GlobalIndex point = place < grid.rows() ? grid.a.rows.first() + place : ghosts.at(place - grid.rows());
      expected.push_back(coarse.count(point) != 0 ? coarse.at(point) : -1);
      const GlobalIndex own_number = column < 0 ? -1 : splitting.coarse.first() + column;
      actual.push_back(column < owned ? own_number : coarse_ghosts.at(column - owned));
    }
    EXPECT_EQ(actual, expected);
  }
};
CAIRN_ON_EACH_BACKEND(CoarseSelection);

TEST_P(CoarseSelection, FrontsGiveAMaximalIndependentSetDenserThanThatOfPmis) {
  const HostMatrix a = laplacian(14);
  std::vector<Numbers> sets;
  for_each_deal([&] {
    const Grid grid = make_grid(context(), joined(a));
    const Array<Index> flags = hmis(context(), grid, find_strength(context(), grid, {0.25, 1}));
    sets.push_back(whole(flags.slice(0, grid.rows())));
  });
  const Numbers& coarse = sets.front();
  EXPECT_EQ(sets, std::vector(sets.size(), coarse));
  const Numbers pull = reference::strong_part(a) * coarse;
  for (GlobalIndex i = 0; i < a.height(); ++i) EXPECT_EQ(pull[i] == 0, coarse[i] == 1) << i;
  EXPECT_GT(dot(coarse, coarse), 1.15 * static_cast<double>(reference::pmis(reference::strong_part(a)).size()));
}

TEST_P(CoarseSelection, EachRowIsMeasured) {
  for (const HostMatrix& a : samples()) {
    for (const Grid& grid : {make_grid(context(), joined(a)), survey_grid(context(), joined(a)).first}) {
      const Numbers diagonals = reference::smoother_diagonal(a, false);
      Numbers magnitudes = reference::smoother_diagonal(a, true);
      for (double& magnitude : magnitudes) magnitude = std::abs(magnitude);
      EXPECT_EQ(whole(grid.diagonals), diagonals);
      expect_near(whole(grid.magnitudes), magnitudes, 1e-14);
      // A sum is rounded as its terms are, however small it is.
      expect_near(whole(grid.sums) + magnitudes, a * ones(a.width) + magnitudes, 1e-14);
    }
  }
}

// Every third row is so dominant that the row-sum rule leaves it to the smoother.
TEST_P(CoarseSelection, StrengthFindsTheDiagonalsThatAGridHasGivenUp) {
  HostMatrix a = graph_laplacian({90, 9, true, 0.2});
  for (GlobalIndex i = 0; i < a.height(); i += 3) a.rows[i][i] *= 30;
  Grid grid = make_grid(context(), joined(a));
  const StrengthRule rule{0.25, 0.9, 0.7};
  const Numbers cutoffs = whole(find_strength(context(), grid, rule).cutoffs);
  ASSERT_EQ(std::count(cutoffs.begin(), cutoffs.end(), -HUGE_VAL), 30);
  grid.diagonals = {};
  EXPECT_EQ(whole(find_strength(context(), grid, rule).cutoffs), cutoffs);
}

TEST_P(CoarseSelection, TheSurveyDescribesTheWholeMatrix) {
  const HostMatrix a{{{{0, 4}, {1, -3}, {2, 1}}, {{0, 2}, {1, -0.5}}, {{2, 8}}, {{2, 1}, {3, 1}}}, 4};
  for_each_deal([&] {
    const MatrixProperties found = properties(a);
    EXPECT_EQ(found.rows, a.height());
    EXPECT_EQ(found.positive_share, (0.25 + 0 + 1) / 3);  // the third row is inert
    EXPECT_NEAR(found.spread, std::sqrt(14.0) / 3, 1e-15);
    EXPECT_FALSE(found.closed);
    EXPECT_EQ(found.largest_diagonal, 8);
    EXPECT_EQ(found.smallest_diagonal, 0.5);
    EXPECT_EQ(found.imbalance, 5);
  });
}

TEST_P(CoarseSelection, TheSurveyTellsSymmetryFromASingleSkewEntry) {
  const HostMatrix symmetric = graph_laplacian({70, 8, true, 0.2});
  HostMatrix rounded = symmetric, changed = symmetric, one_way = symmetric, circulant = identity(70);
  rounded.rows[69][0] *= 1 + 1e-15;
  changed.rows[69][0] *= 1 + 1e-6;
  one_way.rows[2][40] = -1e-6;
  for (GlobalIndex i = 0; i < 70; ++i) circulant.rows[i][(i + 1) % 70] = -1;
  for_each_deal([&] {
    for (const double scale : {1.0, -1e200, 1e-200}) {
      for (const HostMatrix& a : {symmetric, rounded, identity(5)}) EXPECT_TRUE(properties(scaled(a, scale)).symmetric);
      for (const HostMatrix& a : {changed, one_way, circulant}) EXPECT_FALSE(properties(scaled(a, scale)).symmetric);
    }
  });
}

TEST_P(CoarseSelection, AHubsRowIsSurveyedOnce) {
  HostMatrix a = shifted(tridiagonal(900), 1);
  for (GlobalIndex i = 2; i < a.height(); ++i) a.rows[0][i] = a.rows[i][0] = -0.5;
  HostMatrix skew = a;
  skew.rows[0][800] *= 1.001;
  for_each_deal([&] {
    const auto [grid, found] = survey_grid(context(), joined(a));
    EXPECT_EQ(whole(grid.sums), a * ones(a.width));
    EXPECT_EQ(found.hubs, 1);
    EXPECT_TRUE(found.symmetric && is_symmetric(context(), grid.a));
    EXPECT_FALSE(properties(skew).symmetric || is_symmetric(context(), joined(skew)));
  });
}

TEST_P(CoarseSelection, TheSurveyNamesTheFirstZeroDiagonal) {
  HostMatrix a = tridiagonal(100);
  for_each_deal([&] {
    HostMatrix broken = a;
    broken.rows[90].erase(90);
    expect_error(Status::invalid_input, "row 90 ", [&] { properties(broken); });
    broken.rows[40][40] = 0;
    expect_error(Status::invalid_input, "row 40 ", [&] { properties(broken); });
  });
}

TEST_P(CoarseSelection, EntriesOfTheDiagonalsSignRaiseARowsThreshold) {
  HostMatrix a = identity(5);
  a.rows[0] = {{0, 20}, {1, -16}, {2, -8}, {3, -5}, {4, 12}};
  a.rows[1] = {{0, -16}, {1, 30}, {2, -8}, {3, -5}, {4, 1}};
  const Grid grid = make_grid(context(), joined(a));
  const HostMatrix strong = pattern(grid, find_strength(context(), grid, {0.25, 1, 0.7}).graph);
  EXPECT_EQ(strong.rows[0], (HostRow{{1, 1}}));
  EXPECT_EQ(strong.rows[1], (HostRow{{0, 1}, {2, 1}, {3, 1}}));
}

TEST_P(CoarseSelection, Strength) {
  for (const HostMatrix& a : samples()) {
    const Grid grid = make_grid(context(), joined(a));
    for (const auto& [threshold, max_row_sum] : {std::pair{0.25, 0.9}, {0, 1}, {1, 0.3}}) {
      HostMatrix expected = reference::strong_part(a, threshold, max_row_sum);
      for (HostRow& row : expected.rows) {
        for (auto& [column, value] : row) value = 1;
      }
      const Strength strength = find_strength(context(), grid, {threshold, max_row_sum});
      expect_near(pattern(grid, strength.graph), expected, 0);
      EXPECT_EQ(whole(strength.dependants.slice(0, grid.rows())), transposed(expected) * ones(a.height()));
    }
  }
}

TEST_P(CoarseSelection, PmisEqualsTheSerialOne) {
  for (const HostMatrix& a : samples()) expect_serial_pmis(a);
}

TEST_P(CoarseSelection, PmisOfMorePointsThanTheDeviceRunsAtOnce) {
  const auto side = static_cast<Count>(std::sqrt(context().limits().resident_threads));
  expect_serial_pmis(laplacian(ranks().max(side) + 3));
}

// Each point of a chain outweighs the one before, so a round decides only two of them.
TEST_P(CoarseSelection, PmisOverManyRounds) {
  const Count chain = on_gpu() ? 120 : 24;
  HostMatrix a = tridiagonal(chain);
  for (GlobalIndex i = 0; i < chain; ++i) {
    for (GlobalIndex leaf = 0; leaf < 2 * i; ++leaf) a.rows.push_back({{i, -1}, {a.width++, 1}});
  }
  expect_serial_pmis(a);
}

// The links of the chain lie in turn at the two ends of the matrix, so each decision waits for another rank's.
TEST_P(CoarseSelection, PmisAlongAChainBetweenRanks) {
  constexpr Count chain = 24, size = chain * chain;
  const auto row_of = [](GlobalIndex link) { return link % 2 == 0 ? link / 2 : size - 1 - link / 2; };
  HostMatrix a = scaled(identity(size), 2);
  for (GlobalIndex link = 0, leaf = chain / 2; link < chain; ++link) {
    if (link > 0) a.rows[row_of(link)][row_of(link - 1)] = a.rows[row_of(link - 1)][row_of(link)] = -1;
    for (GlobalIndex k = 0; k < 2 * link; ++k) a.rows[leaf++][row_of(link)] = -1;
  }
  expect_serial_pmis(a);
}

// Others depend on points that are isolated by their dominant diagonals.
TEST_P(CoarseSelection, PmisKeepsIsolatedPointsAsOnOneRank) {
  const auto lone = make_test_context(test_backends().front(), std::make_shared<Communicator>());
  const auto flags_of = [](Context& on, const JoinedCsr& a) {
    const Grid grid = make_grid(on, a);
    return pmis(on, grid, find_strength(on, grid, {0.25, 0.9}), Isolated::coarse).slice(0, grid.rows());
  };
  for (const bool symmetric : {true, false}) {
    HostMatrix a = graph_laplacian({150, 5, symmetric});
    for (GlobalIndex i = 0; i < a.height(); i += 6) a.rows[i][i] *= 20;
    const std::vector<Index> expected = download(*lone, flags_of(*lone, scatter_joined(*lone, a)));
    for_each_deal([&] { EXPECT_EQ(whole(flags_of(context(), joined(a))), Numbers(expected.begin(), expected.end())); });
  }
}

TEST_P(CoarseSelection, PmisOnManyPoints) {
  expect_serial_pmis(laplacian(on_gpu() ? 150 : 24));
  if (on_gpu() && ranks().alone()) expect_serial_pmis(laplacian(460));  // more than run side by side
}

TEST_P(CoarseSelection, DecouplingKeepsEachComponentToItself) {
  for (const int neighbours : {4, 24, 90}) {
    const HostMatrix a = graph_laplacian({102, neighbours, false});
    std::vector<int> components(102);
    for (int i = 0; i < 102; ++i) components[i] = i % 3;
    const HostMatrix expected = reference::decoupled(a, components);
    for_each_deal([&] {
      const Grid grid = make_grid(context(), joined(a));
      const Grid result = decouple(context(), grid, components_of(context(), grid.a.rows, 3, {}));
      EXPECT_EQ(whole(result.a), expected);
      expect_near(whole(result.sums), expected * ones(102), 1e-13);
    });
  }
}

}  // namespace
}  // namespace cairn
