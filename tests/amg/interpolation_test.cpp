#include "amg/setup/classical/coarsening.hpp"
#include "amg/setup/transfers.hpp"
#include "tests/amg/reference.hpp"
#include "tests/support/distributed.hpp"
#include "tests/support/reference_truncation.hpp"

namespace cairn {
namespace {

using reference::CoarsePoints;
using reference::strong_part;

constexpr double rounding = 1e-12;

enum class Method { direct, extended_i, extended, classical, one_point, multipass };

struct Problem {
  HostMatrix a;
  CoarsePoints coarse = reference::pmis(strong_part(a, 0.25, 1));
  HostMatrix strong = strong_part(a, 0.25, 1);
  bool symmetric = a == transposed(a);
};

// Rows of every width of group, of either sign and any scale, with and without zero sums and positive couplings.
std::vector<Problem> problems() {
  return {{tridiagonal(40)},
          {scaled(laplacian(9), -1e200)},
          {scaled(shifted(graph_laplacian({80, 10, true, 0.3}), 0.2), 1e-200)},
          {graph_laplacian({90, 3, false})},
          {shifted(graph_laplacian({70, 24, false, 0.3}), 0.1)},
          {graph_laplacian({90, 60})}};
}

CoarsePoints every(Count step, Count size) {
  CoarsePoints coarse;
  for (GlobalIndex i = 0; i < size; i += step) coarse[i] = i / step;
  return coarse;
}

HostMatrix with_zero_sums(HostMatrix a) {
  const Numbers sums = a * ones(a.width);
  for (GlobalIndex i = 0; i < a.height(); ++i) a.rows[i][i] -= sums[i];
  return a;
}

class Interpolate : public OnEachPartition {
 protected:
  HostMatrix interpolation(const Problem& problem, Method method, Truncation truncation = {}) {
    const Grid grid = make_grid(context(), joined(problem.a));
    std::vector<Index> coarse_rows;
    for (const auto& [point, number] : problem.coarse) {
      const Partition& rows = grid.a.rows;
      if (rows.first() <= point && point < rows.end()) coarse_rows.push_back(static_cast<Index>(point - rows.first()));
    }
    const Splitting splitting = split_by_rows(context(), grid, upload(context(), coarse_rows));
    const Strength strength = find_strength(context(), grid, {0.25, 1});
    const Interpolator interpolator(context(), grid, strength.cutoffs, truncation);
    if (method == Method::direct) return whole(interpolator.direct(splitting));
    if (method == Method::multipass) return whole(interpolator.multipass(splitting));
    if (method == Method::one_point) return whole(interpolator.one_point(splitting));
    const CoarseNeighbours neighbours = coarse_neighbours(context(), grid, strength, splitting);
    if (method == Method::extended) return whole(interpolator.extended(splitting, neighbours));
    if (method == Method::classical) return whole(interpolator.classical(splitting, neighbours));
    return whole(interpolator.extended_i(splitting, neighbours, problem.symmetric));
  }

  // The automatic path applies these rules as the rows are built.
  void expect_same_on_every_path(const Problem& problem) {
    for (const TruncationRule rule : {TruncationRule{0, 1}, {0, 4}, {0.5, 8}, {0.1, 16}}) {
      SCOPED_TRACE(concatenate("factor ", rule.factor, ", limit ", rule.max_entries));
      const HostMatrix fused = interpolation(problem, Method::extended_i, {rule, TruncationPath::automatic});
      for (const TruncationPath path : {TruncationPath::thread, TruncationPath::general}) {
        if (path == TruncationPath::thread && rule.max_entries > 8) continue;
        expect_near(fused, interpolation(problem, Method::extended_i, {rule, path}), rounding);
      }
    }
  }

  // Checks what holds of any P for a matrix with zero sums, and returns its width.
  Count expect_identities(const HostMatrix& a, const CoarseningSettings& settings) {
    const Grid grid = make_grid(context(), joined(a));
    const Coarsening result = coarsen(context(), grid, settings, 0);
    const HostMatrix p = whole(result.p);
    const std::vector<Index> coarse_rows = download(context(), result.coarse_rows);
    EXPECT_EQ(static_cast<Index>(coarse_rows.size()), result.p.columns.local_size());
    GlobalIndex number = result.p.columns.first();
    for (const Index row : coarse_rows) {
      expect_near({{p.rows.at(grid.a.rows.first() + row)}, p.width}, {{{{number++, 1}}}, p.width}, rounding);
    }
    expect_near(p * ones(p.width), ones(a.height()), rounding);
    const std::size_t limit = settings.truncation.rule.max_entries;
    for (const HostRow& row : p.rows) EXPECT_TRUE(limit == 0 || row.size() <= limit) << row.size();
    return p.width;
  }
};
CAIRN_ON_EACH_BACKEND(Interpolate);

TEST_P(Interpolate, Direct) {
  for (const Problem& problem : problems()) {
    const HostMatrix expected = reference::direct(problem.a, problem.strong, problem.coarse);
    for_each_deal([&] { expect_near(interpolation(problem, Method::direct), expected, rounding); });
  }
}

TEST_P(Interpolate, ExtendedI) {
  for (const Problem& problem : problems()) {
    const HostMatrix expected = reference::extended_i(problem.a, problem.strong, problem.coarse);
    for_each_deal([&] { expect_near(interpolation(problem, Method::extended_i), expected, rounding); });
  }
}

TEST_P(Interpolate, Extended) {
  for (const Problem& problem : problems()) {
    const HostMatrix expected = reference::extended(problem.a, problem.strong, problem.coarse);
    for_each_deal([&] { expect_near(interpolation(problem, Method::extended), expected, rounding); });
  }
}

TEST_P(Interpolate, Classical) {
  for (const Problem& problem : problems()) {
    const HostMatrix expected = reference::classical(problem.a, problem.strong, problem.coarse);
    for_each_deal([&] { expect_near(interpolation(problem, Method::classical), expected, rounding); });
  }
}

TEST_P(Interpolate, OnePointTakesTheHeaviestWeight) {
  const Problem problem{graph_laplacian({100, 10})};
  HostMatrix expected = truncated(reference::direct(problem.a, problem.strong, problem.coarse), 0, 1);
  for (HostRow& row : expected.rows) {
    ASSERT_EQ(row.size(), 1U);
    row.begin()->second = 1;
  }
  for_each_deal([&] { EXPECT_EQ(interpolation(problem, Method::one_point), expected); });
}

TEST_P(Interpolate, Multipass) {
  for (Problem problem : problems()) {
    problem.coarse = every(17, problem.a.height());
    const HostMatrix expected = reference::multipass(problem.a, problem.strong, problem.coarse);
    for_each_deal([&] { expect_near(interpolation(problem, Method::multipass), expected, rounding); });
  }
}

TEST_P(Interpolate, MultipassEndsThoughSomePointsCannotBeReached) {
  HostMatrix a = tridiagonal(20);
  a.rows[9].erase(10);
  a.rows[10].erase(9);
  const Problem problem{a, {{0, 0}}};
  const HostMatrix p = interpolation(problem, Method::multipass);
  expect_near(p, reference::multipass(a, problem.strong, problem.coarse), rounding);
  EXPECT_EQ(p.nonzeros(), 10);
}

TEST_P(Interpolate, WeightsCancel) {
  const HostMatrix a{{{{0, 4}, {1, -1}, {2, -1}, {3, -1}},
                      {{0, -1}, {1, 4}, {2, -1}, {3, 2}},
                      {{0, -1}, {1, -1}, {2, 4}},
                      {{0, -1}, {1, 2}, {3, 4}}},
                     4};
  for_each_deal([&] {
    const HostMatrix p = interpolation({a, {{2, 0}, {3, 1}}}, Method::extended_i);
    expect_near(p, {{{{0, 3.0 / 7}, {1, 2.0 / 7}}, {{0, 4.0 / 17}, {1, 1.0 / 17}}, {{0, 1}}, {{1, 1}}}, 2}, rounding);
  });
}

// The weak couplings use up the diagonal, so the formula would divide by zero.
TEST_P(Interpolate, WeightsStayBoundedWhereTheDiagonalCancels) {
  HostMatrix a = identity(4);
  a.rows[0] = {{0, 0.25}, {1, -1}, {2, -0.125}, {3, -0.125}};
  const HostRow row = interpolation({a, {{1, 0}}}, Method::extended_i).rows[0];
  ASSERT_EQ(row.size(), 1U);
  EXPECT_TRUE(row.at(0) >= 1 && row.at(0) <= 10) << row.at(0);
}

TEST_P(Interpolate, OneRowReachesEveryCoarsePoint) {
  HostMatrix a = tridiagonal(1400);
  for (GlobalIndex j = 0; j < 1400; ++j) a.rows[701][j] = j == 701 ? 3000 : -1 - 1e-3 * static_cast<double>(j);
  const Problem problem{a, every(2, 1400)};
  const HostMatrix expected = reference::extended_i(a, problem.strong, problem.coarse);
  expect_near(interpolation(problem, Method::extended_i), expected, 1e-11);
  expect_near(interpolation(problem, Method::extended_i, {{0, 4}}), truncated(expected, 0, 4), 1e-11);
}

TEST_P(Interpolate, TruncatedAsTheReferenceIs) {
  const Problem problem{graph_laplacian({100, 10}), every(2, 100)};
  const HostMatrix full = reference::extended_i(problem.a, problem.strong, problem.coarse);
  for_each_deal([&] {
    for (const TruncationRule rule : {TruncationRule{0, 4}, {0.2, 0}, {0.05, 16}, {0, 17}}) {
      expect_near(interpolation(problem, Method::extended_i, {rule}), truncated(full, rule.factor, rule.max_entries),
                  rounding);
    }
  });
}

TEST_P(Interpolate, EnoughRowsToFillTheDevice) {
  const Problem problem{graph_laplacian({on_gpu() ? 140000 : 1200, 4})};
  const HostMatrix full = reference::extended_i(problem.a, problem.strong, problem.coarse);
  expect_near(interpolation(problem, Method::extended_i), full, rounding);
  expect_near(interpolation(problem, Method::extended_i, {{0, 3}}), truncated(full, 0, 3), rounding);
}

TEST_P(Interpolate, EveryPathKeepsTheSameEntriesAmongTies) {
  for_each_deal([&] { expect_same_on_every_path({laplacian(9)}); });
}

// On the second level of a regular grid, weights that are equal in theory differ in their last bits.
TEST_P(Interpolate, EveryPathKeepsTheSameEntriesAmongNearTies) {
  const HostMatrix a = scaled(laplacian(21), 0.37);
  const HostMatrix p = reference::extended_i(a, strong_part(a), every(3, a.height()));
  expect_same_on_every_path({transposed(p) * a * p});
}

TEST_P(Interpolate, StandardCoarseningJoinsTheSteps) {
  const HostMatrix a = graph_laplacian({120, 8, false, 0.1});
  const HostMatrix strong = strong_part(a, 0.4, 0.8);
  const CoarsePoints coarse = reference::pmis(strong);
  CoarseningSettings settings;
  settings.strength = {0.4, 0.8};
  settings.truncation.rule = {0, 3};
  const auto p = [&] { return whole(coarsen(context(), make_grid(context(), joined(a)), settings, 0).p); };
  for_each_deal([&] {
    settings.interpolation = Interpolation::direct;
    expect_near(p(), truncated(reference::direct(a, strong, coarse), 0, 3), rounding);
    settings.interpolation = Interpolation::extended_i;
    expect_near(p(), truncated(reference::extended_i(a, strong, coarse), 0, 3), rounding);
  });
}

TEST_P(Interpolate, BothKindsOfCoarseningKeepConstantsAndLimits) {
  const HostMatrix a = with_zero_sums(laplacian(16));
  for_each_deal([&] {
    for (const TruncationRule rule : {TruncationRule{0, 2}, {0.1, 0}}) {
      for (const Interpolation interpolation : {Interpolation::extended_i, Interpolation::direct}) {
        SCOPED_TRACE(concatenate("limit ", rule.max_entries, ", interpolation ", static_cast<int>(interpolation)));
        CoarseningSettings settings;
        settings.interpolation = interpolation;
        settings.truncation.rule = rule;
        settings.symmetric = true;
        const Count standard = expect_identities(a, settings);
        settings.aggressive = true;
        for (const auto kind : {AggressiveInterpolation::two_stage, AggressiveInterpolation::multipass}) {
          settings.aggressive_interpolation = kind;
          const Count aggressive = expect_identities(a, settings);
          EXPECT_TRUE(aggressive > 0 && 2 * aggressive < standard) << aggressive << " and " << standard;
        }
      }
    }
  });
}

TEST_P(Interpolate, OnlyTheFinestLevelIsAggressiveUnasked) {
  const Grid grid = make_grid(context(), scatter_joined(context(), graph_laplacian({200, 8})));
  SetupOptions options;
  options.coarsening = CoarseningMethod::pmis;
  options.strength_threshold = options.positive_row_threshold = 0.25;
  options.max_interpolation_entries = 4;
  const auto method = TransferMethod::create({context(), options, grid.a.rows, {}, true, false});
  EXPECT_TRUE(method->next(0, grid).value().aggressive);
  EXPECT_FALSE(method->next(1, grid).value().aggressive);
}

// Pairs of points, each bound far more tightly than to the next pair. The second splitting drops whole pairs.
TEST_P(Interpolate, MultipassLeavesNoIslandWithoutACoarsePoint) {
  HostMatrix a = tridiagonal(120);
  for (GlobalIndex i = 0; i < a.height(); i += 2) a.rows[i][i + 1] = a.rows[i + 1][i] = -100;
  CoarseningSettings settings;
  settings.aggressive = true;
  settings.aggressive_interpolation = AggressiveInterpolation::multipass;
  for_each_deal([&] { EXPECT_EQ(expect_identities(with_zero_sums(a), settings), 60); });
}

}  // namespace
}  // namespace cairn
