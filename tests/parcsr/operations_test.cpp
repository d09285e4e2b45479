#include "parcsr/products/operations.hpp"

#include "parcsr/assembly/global_order.hpp"
#include "parcsr/operators/repeated_product.hpp"
#include "tests/support/counting_communicator.hpp"
#include "tests/support/distributed.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/reference_truncation.hpp"

namespace cairn {
namespace {

constexpr double rounding = 1e-12;

class Operations : public OnEachPartition {};
CAIRN_ON_EACH_BACKEND(Operations);

TEST_P(Operations, Transpose) {
  for_each_deal([&] {
    for (const HostMatrix& matrix : {random_matrix(41, 67, 0, 3, 1), random_matrix(67, 41, 0, 41, 2),
                                     random_matrix(300, 2, 0, 2, 3), identity(9), HostMatrix{{{}, {}}, 0}}) {
      EXPECT_EQ(whole(transpose(context(), joined(matrix))), transposed(matrix));
    }
  });
}

TEST_P(Operations, Products) {
  for_each_deal([&] {
    for (const int longest : {0, 2, 14}) {
      const HostMatrix r = random_matrix(23, 50, 0, longest, 1), a = random_matrix(50, 61, 0, longest, 2);
      const HostMatrix p = random_matrix(61, 19, 0, 4, 3);
      for (const Provider provider : providers()) {
        expect_near(whole(multiply(context(), joined(r), joined(a), provider)), r * a, rounding);
        expect_near(whole(galerkin_product(context(), joined(r), joined(a), joined(p), provider)), r * a * p, rounding);
      }
    }
  });
}

// As on a coarse level, where a rank may own rows of P but no columns.
TEST_P(Operations, RowsAndColumnsDealtDifferently) {
  const HostMatrix a = laplacian(7), p = random_matrix(49, 12, 1, 3, 1);
  for_each_deal([&] {
    for (const Deal coarse : all_deals) {
      const JoinedCsr fine = joined(a);
      const JoinedCsr up = scatter_joined(context(), p, fine.rows, deal(ranks(), p.width, coarse), 1);
      const JoinedCsr product = galerkin_product(context(), transpose(context(), up), fine, up, Provider::cairn,
                                                 row_magnitudes(context(), fine.local));
      expect_near(whole(product), transposed(p) * a * p, rounding);
    }
  });
}

TEST_P(Operations, TruncatedProductsBreakTiesAsOnOneRank) {
  const HostMatrix a = laplacian(7);
  for_each_deal([&] {
    for (const TruncationRule rule : {TruncationRule{0, 2}, {0, 7}, {0.1, 16}}) {
      expect_near(whole(multiply_truncated(context(), joined(a), joined(a), rule)),
                  truncated(a * a, rule.factor, rule.max_entries), rounding);
    }
  });
}

TEST_P(Operations, FactorsThatDoNotMatchAreRefused) {
  expect_error(Status::invalid_input, "the 5 columns",
               [&] { multiply(context(), joined(identity(5)), joined(identity(6))); });
}

TEST_P(Operations, MatrixTimesVector) {
  const Numbers x = random_vector(230, 1);
  for_each_deal([&] {
    for (const int longest : {0, 5, 24, 50, 100, 230}) {
      const HostMatrix a = random_matrix(35, 230, 0, longest, 2);
      for (const Provider provider : providers()) {
        const Array<double> y = dealt(Numbers(35, NAN));
        multiply(context(), stored(a), dealt(x), y, provider);
        expect_near(whole(y), a * x, rounding);
      }
    }
  });
}

TEST_P(Operations, MatrixTimesVectorWithItsDotProduct) {
  for_each_deal([&] {
    const HostMatrix a = laplacian(on_gpu() ? 200 : 9);
    for (const Provider provider : providers()) {
      MatrixOperator product(context(), stored(a), provider);
      for (const unsigned seed : {1, 2}) {
        const Numbers x = random_vector(a.height(), seed);
        const Array<double> y(context(), product.rows()), part(context(), 1);
        product.apply_and_dot(dealt(x), y, part);
        expect_near(whole(y), a * x, rounding);
        EXPECT_NEAR(ranks().sum(read_back(context(), part.data())) / dot(x, a * x), 1, rounding);
      }
    }
  });
}

TEST_P(Operations, ARepeatedProductKeepsItsHaloWhileThePatternLasts) {
  const auto counter = std::make_shared<CountingCommunicator>();
  const auto counted = make_test_context(GetParam(), counter);
  const Numbers x = random_vector(60, 1);
  RepeatedProduct product;
  const auto expect_product = [&](const ParCsr& a) {
    const Array<double> y(*counted, a.diag.rows);
    counter->counts = {};
    product.multiply(*counted, a, upload(*counted, local_part(x, a.columns)), y);
    const Count preparations = counter->counts.preparations;
    expect_near(gather(ranks(), download(*counted, y)), gather(*counted, a) * x, rounding);
    return preparations;
  };
  ParCsr a = scatter(*counted, random_matrix(50, 60, 3, 9, 1));
  expect_product(a);
  a = with_values(*counted, a, upload(*counted, random_vector(local_nonzeros(a), 2)));
  EXPECT_EQ(expect_product(a), 0);
  expect_product(scatter(*counted, random_matrix(50, 60, 3, 9, 2)));
}

TEST_P(Operations, NodesOfThreeRowsMayShareTheirColumns) {
  HostMatrix alike = random_matrix(120, 120, 0, 110, 1);
  for (Count row = 0; row < alike.height(); ++row) {
    alike.rows[row] = alike.rows[row - row % 3];
    for (auto& [column, value] : alike.rows[row]) value += static_cast<double>(row % 3 * column) / 100;
  }
  HostMatrix longer = alike, moved = alike;
  longer.rows[3] = longer.rows[4] = moved.rows[3] = moved.rows[4] = {{1, 1}, {2, 2}};
  longer.rows[5] = {{1, 1}, {2, 2}, {3, 3}};
  moved.rows[5] = {{1, 1}, {3, 3}};
  const Array<float> x = dealt<float>(random_vector(120, 2));
  const Numbers operand = scaled(whole(x), 4);
  for (const HostMatrix& a : {alike, longer, moved}) {
    MatrixOperator product(context(), stored(a), Provider::cairn, 3);
    const Array<double> y(context(), product.rows());
    const Array<Batch<double>> dots = zeros<Batch<double>>(context(), 1);
    product.float_operands()->apply_from_floats({1, {x}}, 4, {1, {y}}, dots);
    expect_near(whole(y), a * operand, 1e-14);
    EXPECT_NEAR(ranks().sum(read_back(context(), dots.data())[0]), dot(operand, a * operand), 1e-10);
  }
}

}  // namespace
}  // namespace cairn
