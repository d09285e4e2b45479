// Residuals that plain sums of doubles get wrong in every digit.
#include <gmock/gmock.h>

#include "parcsr/operators/matrix_operator.hpp"
#include "tests/support/distributed.hpp"
#include "tests/support/exact_residual.hpp"

namespace cairn {
namespace {

class Residual : public OnEachPartition {
 protected:
  // Each b is A x as doubles give it, so its residual is rounding alone.
  void expect_exact(const HostMatrix& a, int count) {
    std::vector<Numbers> expected;
    std::vector<Array<double>> b, x, r;
    ResidualRequest request;
    for (int k = 0; k < count; ++k) {
      const Numbers operand = scaled(random_vector(a.width, k), std::pow(1e20, k - 4));
      request.scales.at[k] = std::ldexp(1, -66 * (k - 4));
      expected.push_back(scaled(exact_residual(a, operand, a * operand), request.scales[k]));
      request.b.add(b.emplace_back(dealt(a * operand)));
      request.x.add(x.emplace_back(dealt(operand)));
      request.r.add(r.emplace_back(dealt(ones(a.height()))));
    }
    MatrixOperator product(context(), stored(a), Provider::cairn);
    const std::vector<ResidualNorms> norms = product.accurate_residuals()->form_residuals(request);
    for (int k = 0; k < count; ++k) {
      expect_near(whole(r[k]), expected[k], 1e-12);
      EXPECT_NEAR(norms[k].residual, norm(expected[k]), norms[k].error + 1e-14 * norms[k].residual);
      EXPECT_LT(norms[k].error, 1e-9 * norms[k].residual);
      EXPECT_THAT(norms[k].residual / norms[k].rounding_of_x, ::testing::AllOf(::testing::Gt(1e-2), ::testing::Lt(2)));
    }
  }
};
CAIRN_ON_EACH_BACKEND(Residual);

TEST_P(Residual, KeepsWhatRoundingTakesFromTheProduct) {
  for (const int longest : {4, 12, 30, 80}) {
    const HostMatrix a = random_matrix(80, 80, longest / 4 - 1, longest, longest);
    for (const int count : {1, 3, most_columns}) {
      SCOPED_TRACE(concatenate("rows of up to ", longest, ", ", count, " columns"));
      for_each_deal([&] { expect_exact(a, count); });
    }
  }
}

}  // namespace
}  // namespace cairn
