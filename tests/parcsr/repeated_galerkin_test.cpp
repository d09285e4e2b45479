#include "parcsr/products/repeated_galerkin.hpp"

#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

class RepeatedProducts : public OnEachPartition {
 protected:
  void expect_each(const HostMatrix& r, const std::vector<HostMatrix>& matrices, const HostMatrix& p) {
    RepeatedGalerkin product(context(), joined(r), joined(p));
    for (const HostMatrix& a : matrices) expect_near(whole(product.multiply(context(), joined(a))), r * a * p, 1e-12);
  }

  static HostMatrix with_new_values(HostMatrix a) {
    double value = 0;
    for (auto& row : a.rows) {
      for (auto& entry : row) entry.second = std::sin(++value);
    }
    return a;
  }
};
CAIRN_ON_EACH_BACKEND(RepeatedProducts);

TEST_P(RepeatedProducts, FollowNewValuesAndNewPatterns) {
  for_each_deal([&] {
    for (const int longest : {0, 2, 14}) {
      const HostMatrix a = random_matrix(50, 61, 0, longest, 2), other = random_matrix(50, 61, 0, longest, 4);
      expect_each(random_matrix(23, 50, 0, longest, 1), {a, with_new_values(a), other, a},
                  random_matrix(61, 19, 0, 4, 3));
    }
  });
}

TEST_P(RepeatedProducts, TellPatternsApartThatDifferInOneColumn) {
  HostMatrix moved = tridiagonal(30);
  moved.rows[1].erase(0);
  moved.rows[1][3] = 5;
  expect_each(identity(30), {tridiagonal(30), moved}, random_matrix(30, 12, 1, 3, 1));
}

// A byte does not hold their places, and scratch does not hold their sums.
TEST_P(RepeatedProducts, OfLongRowsAmongShortOnes) {
  HostMatrix a = tridiagonal(300);
  for (GlobalIndex j = 0; j < a.width; ++j) a.rows[7][j] = 1.0 / static_cast<double>(j + 1);
  expect_each(random_matrix(40, 300, 1, 30, 1), {a, with_new_values(a)}, tridiagonal(300));
}

// Where P has short rows, the last value of a byte means that there is no term.
TEST_P(RepeatedProducts, OfRowsAroundTheLengthThatAByteHolds) {
  for (const Count length : {255, 256, 257}) {
    HostMatrix a = tridiagonal(length);
    for (GlobalIndex j = 0; j < length; ++j) a.rows[7][j] = 1;
    expect_each(identity(length), {with_new_values(a)}, tridiagonal(length));
  }
}

TEST_P(RepeatedProducts, OfManyRows) {
  const HostMatrix a = laplacian(on_gpu() ? 120 : 12), p = random_matrix(a.height(), a.height() / 4, 1, 4, 1);
  expect_each(transposed(p), {a, with_new_values(a)}, p);
}

}  // namespace
}  // namespace cairn
