#include "krylov/floating_parts.hpp"

#include "parcsr/operators/matrix_operator.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

class Parts : public OnEachPartition {};
CAIRN_ON_EACH_BACKEND(Parts);

// Three chains take the points in turn, so each crosses all ranks. The last one is held at its end.
HostMatrix three_chains() {
  HostMatrix a{std::vector<HostRow>(91), 91};
  for (GlobalIndex i = 0; i + 3 < 90; ++i) {
    a.rows[i][i] += 1;
    a.rows[i + 3][i + 3] += 1;
    a.rows[i][i + 3] = a.rows[i + 3][i] = -1;
  }
  a.rows[89][89] += 1e-6;
  a.rows[90][90] = 1;
  a.rows[0][1] = a.rows[1][0] = 0;
  return a;
}

TEST_P(Parts, AreThoseWhoseRowsAllSumToZero) {
  const Numbers v = random_vector(91, 1);
  Numbers sums(2), expected = v;
  for (int i = 0; i < 90; ++i) {
    if (i % 3 < 2) sums[i % 3] += v[i];
  }
  for (int i = 0; i < 90; ++i) {
    if (i % 3 < 2) expected[i] -= sums[i % 3] / 30;
  }
  for_each_deal([&] {
    const FloatingParts parts(context(), joined(three_chains()));
    ASSERT_EQ(parts.count(), 2);
    const Array<double> on_device = dealt(v), found = parts.sums(on_device);
    expect_near(download(context(), found), sums, 1e-14);
    EXPECT_NEAR(parts.remove_from(on_device), norm(v - expected), 1e-14);
    expect_near(whole(on_device), expected, 1e-14);
    parts.set_sums(on_device, found);
    expect_near(whole(on_device), v, 1e-14);
    EXPECT_EQ(FloatingParts(context(), joined(tridiagonal(40))).count(), 0);
  });
}

TEST_P(Parts, AndProductsTakeAHub) {
  constexpr GlobalIndex size = 2500;
  HostMatrix star = identity(size);
  for (GlobalIndex i = 0; i + 1 < size; ++i) star.rows[i][size - 1] = star.rows[size - 1][i] = -1;
  star.rows.back()[size - 1] = size - 1;
  EXPECT_EQ(FloatingParts(context(), joined(star)).count(), 1);

  MatrixOperator a(context(), stored(star), Provider::cairn);
  const Numbers x = random_vector(size, 2);
  const Array<double> y = dealt(x);
  a.apply(dealt(x), y);
  expect_near(whole(y), star * x, 1e-13);
  EXPECT_EQ(a.float_operands() == nullptr, context().limits().warp_lanes > 1);
}

}  // namespace
}  // namespace cairn
