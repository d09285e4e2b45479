#include "parcsr/products/shared_galerkin.hpp"

#include "sparse/transpose.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

class SharedGalerkin : public OnEachPartition {
 protected:
  // A rank may own rows of P but no columns, and the reverse.
  void expect_product(const HostMatrix& a, const HostMatrix& p) {
    const HostMatrix expected = transposed(p) * a * p;
    for_each_deal([&] {
      const JoinedCsr fine = joined(a);
      const Halo halo(context(), fine);
      for (const Deal coarse : {Deal::even, Deal::middle_rank}) {
        JoinedCsr up = scatter_joined(context(), p, fine.rows, deal(ranks(), p.width, coarse), 1);
        const Transposition down = finish_transpose(context(), up, transpose(context(), up.local));
        for (const Provider provider : providers()) {
          const JoinedCsr product = galerkin_by_shares(context(), down.share, fine, halo, up, provider);
          expect_near(whole(product), expected, 1e-12);
          EXPECT_EQ(ranks().sum(Count{product.local.nonzeros}), expected.nonzeros());
          EXPECT_EQ(UsedGhosts(context(), product).map(context()).size(), product.column_map.size());
          EXPECT_EQ(whole(up), p);
          EXPECT_EQ(whole(down.matrix), transposed(p));
        }
      }
    });
  }
};
CAIRN_ON_EACH_BACKEND(SharedGalerkin);

TEST_P(SharedGalerkin, OfAMesh) { expect_product(laplacian(7), random_matrix(49, 12, 1, 3, 1)); }

TEST_P(SharedGalerkin, WithEmptyRowsAndGhostsThatOnlyPHas) {
  expect_product(random_matrix(40, 40, 0, 2, 1), random_matrix(40, 33, 0, 2, 2));
  expect_product(identity(20), random_matrix(20, 9, 0, 3, 3));
}

TEST_P(SharedGalerkin, WithLongRowsThatEveryRankHasAShareOf) {
  expect_product(random_matrix(24, 24, 3, 9, 1), random_matrix(24, 70, 10, 20, 2));
}

}  // namespace
}  // namespace cairn
