// Smoothed aggregation: its vectors, its P, and the product of blocks.
#include "amg/setup/aggregation/block_galerkin.hpp"
#include "amg/setup/aggregation/blocks.hpp"
#include "amg/setup/aggregation/smoothed_aggregation.hpp"
#include "problems/problem.hpp"
#include "tests/amg/reference.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

// Of a matrix that is stored row by row.
Numbers column(const Numbers& tall, int columns, int which) {
  Numbers picked;
  for (std::size_t k = which; k < tall.size(); k += columns) picked.push_back(tall[k]);
  return picked;
}

struct Case {
  HostMatrix a;
  int rows_per_node, vectors;
};

// Full and ragged blocks of either sign, and more vectors than some aggregates have rows.
std::vector<Case> cases() {
  return {{laplacian(9), 1, 1},
          {scaled(laplacian(8), -1e-100), 2, 3},
          {shifted(graph_laplacian({120, 6, true, 0.3}), 0.1), 3, 6},
          {shifted(graph_laplacian({240, 3}), 0.1), 6, 6},
          {graph_laplacian({60, 40}), 3, 7},
          {shifted(graph_laplacian({120, 3}), 0.1), 4, 2},
          {tridiagonal(40), 1, 5}};
}

class Aggregate : public OnEachPartition {
 protected:
  Grid grid_of(const Case& given, Deal how) {
    const Partition rows = deal(ranks(), given.a.height(), how, given.rows_per_node);
    return make_grid(context(), scatter_joined(context(), given.a, rows, rows));
  }

  Array<double> own_rows(const Numbers& tall, int columns, const Partition& rows) {
    return upload(context(), Numbers(tall.begin() + rows.first() * columns, tall.begin() + rows.end() * columns));
  }

  Aggregation aggregation(const Case& given, const Grid& grid, const Numbers& vectors) {
    const NearNullSpace fine{given.rows_per_node, {given.vectors, own_rows(vectors, given.vectors, grid.a.rows)}};
    return smoothed_aggregation(context(), grid, fine, 0.25, 0);
  }

  std::vector<Deal> deals() { return ranks().alone() ? std::vector{Deal::even} : all_deals; }
};
CAIRN_ON_EACH_BACKEND(Aggregate);

TEST_P(Aggregate, PTakesTheCoarseVectorsToTheSmoothedFineOnes) {
  for (const Case& given : cases()) {
    const Numbers vectors = random_vector(given.a.height() * given.vectors, 1);
    const Numbers magnitudes = reference::smoother_diagonal(given.a, true);
    std::vector<Count> sizes;
    for (const Deal how : deals()) {
      const auto [dealt_p, coarse] = aggregation(given, grid_of(given, how), vectors);
      const HostMatrix p = whole(dealt_p);
      const Numbers coarse_vectors = whole(coarse.vectors.values);
      EXPECT_LE(2 * p.width / given.vectors, p.height() / given.rows_per_node);
      for (int c = 0; c < given.vectors; ++c) {
        Numbers smoothed = column(vectors, given.vectors, c);
        const Numbers product = given.a * smoothed;
        for (Count i = 0; i < p.height(); ++i) smoothed[i] -= aggregation_damping * product[i] / magnitudes[i];
        expect_near(p * column(coarse_vectors, given.vectors, c), smoothed, 1e-9);
      }
      sizes.push_back(p.nonzeros());
    }
    EXPECT_EQ(sizes, std::vector(sizes.size(), sizes.front())) << "the aggregates depend on the partition";
  }
}

// A GPU has a kernel for many square blocks, in which a warp takes ten of a row at a time.
TEST_P(Aggregate, TheProductOfBlocksIsTheGalerkinProduct) {
  std::vector<Case> all = cases();
  if (on_gpu() && ranks().alone()) all.push_back({laplacian(270), 3, 6});
  for (const Case& given : all) {
    for (const Deal how : deals()) {
      const Grid grid = grid_of(given, how);
      JoinedCsr dealt_p = aggregation(given, grid, random_vector(given.a.height() * given.vectors, 1)).p;
      const HostMatrix p = whole(dealt_p);
      const BlockShape shape{given.rows_per_node, given.vectors};
      const Transposition dealt_r = block_transpose(context(), dealt_p, shape);
      EXPECT_EQ(whole(dealt_r.matrix), transposed(p));
      const Numbers x = random_vector(p.width, 2);
      for (const Count least_part : {1, 1 << 30}) {
        BlockGalerkin galerkin(shape, false, least_part);
        const auto expect_product = [&](const JoinedCsr& a) {
          const JoinedCsr product = galerkin.multiply(context(), dealt_r.share, a, dealt_p);
          expect_near(whole(product) * x, transposed(p) * (whole(a) * (p * x)), 1e-12);
          EXPECT_EQ(whole(dealt_p), p);
        };
        JoinedCsr a = grid.a;
        expect_product(a);
        a.local.values = upload(context(), random_vector(a.local.values.size(), 3));
        expect_product(a);
        expect_product(grid_of({identity(p.height()), given.rows_per_node, given.vectors}, how).a);
      }
    }
  }
}

// One stored zero has no mirror image.
TEST_P(Aggregate, ASymmetricProductIsMirrored) {
  std::vector<Case> all = cases();
  all.front().a.rows[80][0] = 0;
  if (on_gpu() && ranks().alone()) all.push_back({laplacian(270), 3, 6});
  for (const Case& given : all) {
    const Grid grid = grid_of(given, Deal::even);
    JoinedCsr dealt_p = aggregation(given, grid, random_vector(given.a.height() * given.vectors, 1)).p;
    const BlockShape shape{given.rows_per_node, given.vectors};
    const Transposition r = block_transpose(context(), dealt_p, shape);
    const HostMatrix p = whole(dealt_p);
    const Numbers x = random_vector(p.width, 2);
    const JoinedCsr product = BlockGalerkin(shape, true, 1).multiply(context(), r.share, grid.a, dealt_p);
    expect_near(whole(product) * x, transposed(p) * (given.a * (p * x)), 1e-12);
  }
}

TEST_P(Aggregate, IdentityRowsAreLeftToTheSmoother) {
  Case given{laplacian(9), 1, 1};
  for (GlobalIndex i = 0; i < 9; ++i) given.a.rows[i] = {{i, 1}};
  const HostMatrix p = whole(aggregation(given, grid_of(given, Deal::even), ones(81)).p);
  for (GlobalIndex i = 0; i < p.height(); ++i) EXPECT_EQ(p.rows[i].empty(), i < 9) << i;
}

TEST_P(Aggregate, RigidBodyModesStrainNothing) {
  const suite::Problem problem = suite::parse_problem("elasticity:4");
  const Partition rows = deal(ranks(), problem.rows, Deal::growing, 3);
  Numbers coordinates;
  for (GlobalIndex node = rows.first() / 3; node < rows.end() / 3; ++node) {
    for (const double along : problem.kind.locate(4, node)) coordinates.push_back(along + 1e6);
  }
  Hints hints;
  hints.coordinates = {3, upload(context(), coordinates)};
  const NearNullSpace modes = near_null_space(context(), rows, 3, hints);
  ASSERT_EQ(modes.vectors.columns, 6);
  const Numbers tall = whole(modes.vectors.values);

  const suite::RowFunction entries_of = problem.kind.define(4);
  for (int c = 0; c < 6; ++c) {
    const Numbers mode = column(tall, 6, c);
    EXPECT_GT(norm(mode), 1);
    for (int other = 0; other < c; ++other) EXPECT_NEAR(dot(mode, column(tall, 6, other)), 0, 1e-6);
    for (GlobalIndex i = 0; i < problem.rows; ++i) {
      if (problem.kind.locate(4, i / 3)[0] == 0) continue;  // these touch the clamped face
      suite::Entries entries;
      entries_of(i, entries);
      double force = 0;
      for (const auto& [j, value] : entries) force += value * mode[j];
      EXPECT_NEAR(force, 0, 1e-8) << "mode " << c << ", row " << i;
    }
  }
}

}  // namespace
}  // namespace cairn
