// Block matrices, their products, and the batched LU.
#include "sparse/dense/batched_lu.hpp"
#include "sparse/product/block_product.hpp"
#include "tests/support/contexts.hpp"
#include "tests/support/numbers.hpp"

namespace cairn {
namespace {

class Blocks : public OnEachBackend {};
CAIRN_ON_EACH_BACKEND(Blocks);

TEST_P(Blocks, ProductsMatchTheScalarMatrix) {
  for (const BlockShape shape : {BlockShape{1, 1}, {4, 3}, {3, 2}, {1, 5}, {6, 1}}) {
    for (const int longest : {0, 2, 60}) {
      SCOPED_TRACE(concatenate(shape.height, " x ", shape.width, ", rows of up to ", longest));
      const HostMatrix a = random_matrix(24, 90, 0, longest, 1);
      const BlockCsr blocks = to_blocks(context(), to_csr(context(), a, 2), shape, 90 / shape.width);
      const Numbers x = random_vector(90, 2);
      const Numbers y = random_vector(24, 3);

      const Array<double> product(context(), 24);
      multiply(context(), blocks, upload(context(), x), product);
      expect_near(download(context(), product), a * x, 1e-14);
      const Array<double> sum = upload(context(), x);
      BlockColumns(context(), blocks).multiply_transposed(context(), blocks, upload(context(), y), sum, -2, 3);
      expect_near(download(context(), sum), scaled(transposed(a) * y, -2) + scaled(x, 3), 1e-14);
    }
  }
}

TEST_P(Blocks, HoldOnlyWhatHasAnEntry) {
  const Csr a = to_csr(context(), {{{{5, 1}}, {{2, 2}, {7, 9}}, {}, {{0, 3}}}, 8});
  const BlockCsr blocks = to_blocks(context(), a, {2, 2}, 3);
  EXPECT_EQ(download(context(), blocks.offsets), (std::vector<Index>{0, 2, 3}));
  EXPECT_EQ(download(context(), blocks.columns), (std::vector<Index>{1, 2, 0}));
  EXPECT_EQ(download(context(), blocks.values), (Numbers{0, 0, 2, 0, 0, 1, 0, 0, 0, 0, 3, 0}));
  EXPECT_EQ(download(context(), to_blocks(context(), a, {2, 2}, 3, Diagonal::always).columns),
            (std::vector<Index>{0, 1, 2, 0, 1}));
}

class BatchOfLu : public OnEachBackend {
 protected:
  BatchedLu factored(const std::vector<HostMatrix>& matrices) {
    std::vector<Index> bounds{0};
    Numbers values;
    for (const HostMatrix& a : matrices) {
      bounds.push_back(bounds.back() + static_cast<Index>(a.height()));
      const std::size_t first = values.size();
      values.resize(first + a.height() * a.height());
      for (Count i = 0; i < a.height(); ++i) {
        for (const auto& [j, value] : a.rows[i]) values[first + j * a.height() + i] = value;
      }
    }
    DenseBatch batch(context(), bounds);
    batch.values = upload(context(), values);
    return {context(), batch};
  }

  // Well conditioned, but of no use without row exchanges.
  static HostMatrix reversed(HostMatrix a) {
    a.rows = {a.rows.rbegin(), a.rows.rend()};
    return a;
  }
};
CAIRN_ON_EACH_BACKEND(BatchOfLu);

TEST_P(BatchOfLu, SolvesMatricesOfMixedSizes) {
  std::vector<Count> sizes{1, 0, 5, 32, 33, 70};
  if (on_gpu()) sizes.push_back(600);
  std::vector<HostMatrix> matrices;
  for (const Count size : sizes) {
    const int longest = static_cast<int>(size) / 2;
    matrices.push_back(reversed(shifted(random_matrix(size, size, 0, longest, 4), 1 + longest / 2.0)));
    matrices.push_back(shifted(tridiagonal(size), -1.9));
  }
  Numbers x, b;
  for (HostMatrix& a : matrices) {
    for (Count i = 0; i < a.height(); i += 3) {
      for (auto& entry : a.rows[i]) entry.second *= 1e-30;
    }
    const Numbers part = random_vector(a.height(), 5);
    const Numbers product = a * part;
    x.insert(x.end(), part.begin(), part.end());
    b.insert(b.end(), product.begin(), product.end());
  }
  const BatchedLu lu = factored(matrices);
  ASSERT_FALSE(lu.singular().found());
  const Array<double> in_place = upload(context(), b);
  lu.solve(context(), in_place, in_place);
  expect_near(download(context(), in_place), x, 1e-11);
}

TEST_P(BatchOfLu, KeepsOnlyTheBand) {
  EXPECT_LE(factored({tridiagonal(128)}).bytes(), 2 * 128 * (BandStrip::most_columns + 1) * sizeof(double));
}

TEST_P(BatchOfLu, FindsTheFirstSingularMatrix) {
  const HostMatrix zero_row{{{{0, 1}}, {}}, 2};
  const HostMatrix cancelling = graph_laplacian({40, 6});
  EXPECT_EQ(factored({identity(3), zero_row, cancelling}).singular().index, 1);
  EXPECT_EQ(factored({identity(3), tridiagonal(4), cancelling}).singular().index, 2);
  EXPECT_FALSE(factored({}).singular().found());
}

}  // namespace
}  // namespace cairn
