// The stand-in for the caller's matrix, and what is measured on the way to it.
#include "amg/defaults/finest.hpp"

#include "amg/defaults/compactness.hpp"
#include "amg/defaults/defaults.hpp"
#include "tests/support/discretisations.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

class StandIn : public OnEachPartition {
 protected:
  Finest studied(const HostMatrix& a) { return study_finest(context(), stored(a), {}, {}); }
};
CAIRN_ON_EACH_BACKEND(StandIn);

TEST_P(StandIn, UndoesAnyScalingOfASymmetricMatrix) {
  for (const HostMatrix& symmetric : {laplacian(12), graph_laplacian({150, 8, true, 0.2})}) {
    const Numbers scales = random_scales(symmetric.height(), 4, 1);
    for_each_deal([&] {
      const Finest finest = studied(with_rows_scaled(symmetric, scales));
      ASSERT_TRUE(finest.properties.rows_scaled);
      const Numbers undone = entrywise_product(whole(finest.row_weights), scales);
      expect_near(undone, scaled(ones(symmetric.height()), undone.front()), 1e-13);
      expect_near(whole(finest.grid.a), scaled(symmetric, undone.front()), 1e-13);
      EXPECT_TRUE(finest.properties.symmetric);
    });
  }
}

TEST_P(StandIn, EvensOutTheRowsOfAMatrixThatNoWeightsMakeSymmetric) {
  const HostMatrix a = streamline_upwind(12, 1);
  Numbers scales = ones(144);
  for (int row = 5; row < 144; row += 17) scales[row] = 1e-9;
  for_each_deal([&] {
    EXPECT_FALSE(studied(a).properties.rows_scaled);
    const Finest finest = studied(with_rows_scaled(a, scales));
    ASSERT_TRUE(finest.properties.rows_scaled);
    EXPECT_LT(finest.properties.largest_diagonal, 100 * finest.properties.smallest_diagonal);
  });
}

TEST_P(StandIn, SetsAConstraintApart) {
  HostMatrix a = tridiagonal(200), expected = a;
  a.rows[70] = {{3, 2}, {69, 1}, {199, -4}};
  expected.rows[70] = {{70, -10.5}};
  expected.rows[69].erase(70);
  expected.rows[71].erase(70);
  for_each_deal([&] {
    const Finest finest = studied(a);
    EXPECT_TRUE(finest.properties.has_constraints);
    EXPECT_EQ(whole(finest.grid.a), expected);
  });
}

TEST_P(StandIn, FindsNodesButDoesNotTakeDiscontinuousElementsForThem) {
  const HostMatrix scalar = closed_box({{7, 7, 1}});
  HostMatrix a{std::vector<HostRow>(3 * scalar.height()), 3 * scalar.height()};
  for (Count row = 0; row < a.height(); ++row) {
    for (const auto& [node, value] : scalar.rows[row / 3]) {
      for (const Count unknown : {0, 1, 2}) a.rows[row][3 * node + unknown] = (unknown == row % 3 ? 2 : -0.7) * value;
    }
  }
  for_each_deal([&] {
    EXPECT_EQ(studied(a).properties.node_size, 3);
    EXPECT_EQ(studied(interior_penalty(6)).properties.node_size, 1);
    EXPECT_EQ(studied(stretched_bricks(2, 100)).properties.node_size, 1);
  });
}

// Each of two unknowns a node has the Laplacian of a closed box, on which a linear field leaves forces only at walls.
TEST_P(StandIn, TellsABlockFromAStrip) {
  const auto compactness = [&](Count length, Count width, double contrast = 0) {
    HostMatrix scalar = closed_box({{length, width, 1}});
    for (Count node = 0; node < scalar.height(); ++node) {
      for (auto& [other, value] : scalar.rows[node]) value *= 1 + contrast * static_cast<double>((node + other) % 3);
    }
    HostMatrix a{std::vector<HostRow>(2 * scalar.height()), 2 * scalar.height()};
    Numbers positions;
    for (Count row = 0; row < a.height(); ++row) {
      for (const auto& [node, value] : scalar.rows[row / 2]) a.rows[row][2 * node + row % 2] = value;
      const Count index = row % 2 == 0 ? row / 2 / width : row / 2 % width;
      positions.push_back(static_cast<double>(index));
    }
    const Partition rows = deal(ranks(), a.height(), Deal::growing, 2);
    const Grid grid = make_grid(context(), scatter_joined(context(), a, rows, rows));
    return measure_compactness(context(), grid, 2, {2, upload(context(), local_part(positions, rows))});
  };
  EXPECT_NEAR(compactness(30, 30).with_interfaces, 4.0 * 30 / 116, 0.15);
  EXPECT_NEAR(compactness(180, 5).of_shape, 4.0 * 30 / 366, 0.05);
  const Compactness composite = compactness(30, 30, 2);
  EXPECT_NEAR(composite.of_shape, 4.0 * 30 / 116, 0.15);
  EXPECT_NEAR(composite.with_interfaces, 4.0 * 30 / 900, 0.02);
}

TEST(Elasticity, TakesRotationsUnlessTheBodyIsLargeAndBulky) {
  Options options;
  options.unknowns_per_node = 3;
  const Hints hints{{3, {}}, {}, 0, {}};
  MatrixProperties body{true, 3000000, 0.3, 6, 6, 5};
  body.compactness = {0.9, 0.9};
  EXPECT_EQ(with_defaults(options, body, hints).coarsening, CoarseningMethod::pmis);
  body.compactness = {0.9, 0.1};
  EXPECT_EQ(with_defaults(options, body, hints).coarsening, CoarseningMethod::aggregation);
  EXPECT_EQ(with_defaults(options, body, hints).cycle, CycleShape::v);
  body.compactness = {0.4, 0.4};
  EXPECT_EQ(with_defaults(options, body, hints).coarsening, CoarseningMethod::aggregation);
  EXPECT_EQ(with_defaults(options, body, hints).cycle, CycleShape::w);
}

}  // namespace
}  // namespace cairn
