// Approximate ideal restriction, and the lumping of its coarse matrices.
#include "amg/setup/air/air.hpp"

#include <cmath>

#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

constexpr Count size = 60, spacing = 4;

// Each point depends on the two before it, in rows of either sign and many scales.
HostMatrix downwind() {
  HostMatrix a = identity(size);
  const Numbers noise = random_vector(size, 1);
  for (GlobalIndex i = 0; i < size; ++i) {
    if (i % spacing != 1 && i >= 2) a.rows[i][i - 2] = -0.3 + 0.1 * noise[i];
    if (i >= 1) a.rows[i][i - 1] = -0.5;
    for (auto& [j, value] : a.rows[i]) value *= std::copysign(std::pow(100, noise[i]), noise[size - 1 - i]);
  }
  return a;
}

class Air : public OnEachPartition {
 protected:
  // The largest entry of R A in a fine column, beside the coarse row's diagonal. It is 0 for the ideal R.
  double leak(const HostMatrix& a, int distance) {
    const Grid grid = make_grid(context(), joined(a));
    std::vector<Index> coarse_rows;
    for (Index i = 0; i < grid.rows(); ++i) {
      if ((grid.a.rows.first() + i) % spacing == 0) coarse_rows.push_back(i);
    }
    const HostMatrix ra = whole(air_restriction(context(), grid, upload(context(), coarse_rows), distance, {0, 0})) * a;
    double largest = 0;
    for (GlobalIndex c = 0; c < ra.height(); ++c) {
      const double diagonal = std::abs(a.rows[c * spacing].at(c * spacing));
      EXPECT_NEAR(ra.rows[c].at(c * spacing), diagonal, 1e-13 * diagonal);
      for (const auto& [j, value] : ra.rows[c]) {
        if (j % spacing != 0) largest = std::max(largest, std::abs(value) / diagonal);
      }
    }
    return largest;
  }
};
CAIRN_ON_EACH_BACKEND(Air);

TEST_P(Air, BecomesIdealOnceItSpansTheFinePoints) {
  for_each_deal([&] {
    EXPECT_GT(leak(downwind(), spacing - 2), 0.01);
    EXPECT_LT(leak(downwind(), spacing - 1), 1e-13);
  });
}

TEST_P(Air, LumpingMovesSmallEntriesToTheDiagonal) {
  const HostMatrix a = graph_laplacian({70, 12, false, 0.2});
  HostMatrix expected = identity(a.height());
  for (GlobalIndex i = 0; i < a.height(); ++i) {
    double magnitude = 0;
    for (const auto& [j, value] : a.rows[i]) magnitude += j == i ? 0 : std::abs(value);
    const double bar = 0.6 * magnitude / static_cast<double>(a.rows[i].size() - 1);
    expected.rows[i][i] = 0;
    for (const auto& [j, value] : a.rows[i]) expected.rows[i][std::abs(value) >= bar ? j : i] += value;
  }
  EXPECT_LT(expected.nonzeros(), a.nonzeros());
  for_each_deal([&] {
    expect_near(whole(lump_small_entries(context(), make_grid(context(), joined(a)), 0.6).a), expected, 1e-13);
  });
}

}  // namespace
}  // namespace cairn
