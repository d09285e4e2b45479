#include "sparse/product/product.hpp"

#include "tests/support/contexts.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/packed.hpp"
#include "tests/support/reference_truncation.hpp"
#include "tests/support/threads.hpp"

namespace cairn {
namespace {

constexpr double rounding = 1e-12;

HostRow row_of_length(int length, Count width) { return random_matrix(1, width, length, length, length).rows[0]; }

// Among very many sums of either sign, some would cancel and lose their digits.
HostMatrix magnitudes(HostMatrix matrix) {
  for (HostRow& row : matrix.rows) {
    for (auto& [column, value] : row) value = std::abs(value);
  }
  return matrix;
}

class Product : public OnEachBackend {
 protected:
  Csr csr(const HostMatrix& matrix) { return to_csr(context(), matrix, 1); }

  void expect_product(const HostMatrix& a, const HostMatrix& b) {
    const HostMatrix expected = a * b;
    for (const Provider provider : providers()) {
      expect_near(to_host(context(), multiply(context(), csr(a), csr(b), provider)), expected, rounding);
    }
  }

  void expect_galerkin(const HostMatrix& r, const HostMatrix& a, const HostMatrix& p) {
    const HostMatrix expected = r * a * p;
    for (const Provider provider : providers()) {
      expect_near(to_host(context(), galerkin_product(context(), csr(r), csr(a), csr(p), provider)), expected,
                  rounding);
    }
  }

  void expect_both(const HostMatrix& r, const HostMatrix& a, const HostMatrix& p) {
    expect_product(r, a);
    expect_galerkin(r, a, p);
  }
};
CAIRN_ON_EACH_BACKEND(Product);

TEST_P(Product, EveryWidthOfGroup) {
  for (const int longest : {1, 3, 6, 14, 30, 90}) {
    SCOPED_TRACE(longest);
    expect_both(random_matrix(25, 110, 0, longest, 1), random_matrix(110, 130, 0, longest, 2),
                random_matrix(130, 70, 0, 1 + longest / 4, 3));
  }
}

TEST_P(Product, ShortRowsOfFewBitsAndOnesThatJustMissThat) {
  const HostMatrix p = in_21_bits(random_matrix(300, 200, 0, 4, 1));
  HostMatrix too_long = p, too_precise = p;
  too_long.rows[299] = {{0, 1}, {1, 1}, {2, 1}, {3, 1}, {4, 1}};
  too_precise.rows[299] = {{0, 1 + 0x1p-21}};
  for (const int longest : {1, 4, 12, 40}) {
    HostMatrix r = random_matrix(12, 300, 0, longest, 2);
    r.rows[0][299] = 1;
    const HostMatrix a = shifted(random_matrix(300, 300, 0, longest, 3), 2);
    for (const HostMatrix& right : {p, too_long, too_precise}) expect_galerkin(r, a, right);
  }
}

TEST_P(Product, EnoughRowsToFillTheDevice) {
  const HostMatrix a = laplacian(on_gpu() ? 150 : 30);
  const HostMatrix p = random_matrix(a.height(), a.height() / 2, 0, 3, 1);
  expect_both(transposed(p), a, p);
  expect_galerkin(transposed(p), a, in_21_bits(p));
}

// Each gets a lane of its own, except the one that is too long for that.
TEST_P(Product, VeryManyShortRows) {
  const Count rows = on_gpu() ? 150000 : 1000;
  HostMatrix a = random_matrix(rows, 500, 0, 3, 1);
  a.rows[rows / 3] = row_of_length(100, 500);
  a = magnitudes(a);
  const HostMatrix b = magnitudes(random_matrix(500, 90, 0, 3, 2)), expected = a * b;
  expect_near(to_host(context(), multiply(context(), csr(a), csr(b))), expected, rounding);
  expect_near(to_host(context(), multiply_truncated(context(), csr(a), csr(b), {0.2, 3}, {90, 0})),
              truncated(expected, 0.2, 3), rounding);
}

TEST_P(Product, NoRowsNoColumnsOrNoEntries) {
  const HostMatrix full = random_matrix(4, 4, 4, 4, 1);
  const HostMatrix no_rows{{}, 4};
  const HostMatrix no_columns = transposed(no_rows);
  const HostMatrix zero{no_columns.rows, 4};
  expect_both(no_rows, full, full);
  expect_both(no_columns, no_rows, full);
  expect_both(full, no_columns, no_rows);
  expect_both(full, full, no_columns);
  expect_both(zero, full, full);
  expect_both(full, zero, full);
  expect_both(full, full, zero);
}

TEST_P(Product, EntriesThatCancelStayAsZeros) {
  const HostMatrix difference{{{{0, 1}, {1, -1}}}, 2};
  const HostMatrix twins{{{{0, 0.3}, {1, 2}}, {{0, 0.3}, {1, 1}}}, 2};
  const HostMatrix expected{{{{0, 0}, {1, 1}}}, 2};
  EXPECT_EQ(to_host(context(), multiply(context(), csr(difference), csr(twins))), expected);
  EXPECT_EQ(to_host(context(), galerkin_product(context(), csr(difference), csr(twins), csr(identity(2)))), expected);
}

// No sample prepares for these rows. They overflow their tables, the longest several times and past any GPU's shared
// memory, and they hold far more entries than the estimate of the whole.
TEST_P(Product, AFewRowsFarLongerThanTheRest) {
  constexpr Count size = 16000;
  HostMatrix r = random_matrix(200, size, 1, 2, 1);
  r.rows[0] = row_of_length(40, size);
  r.rows[77] = row_of_length(700, size);
  r.rows[199] = row_of_length(9000, size);
  const HostMatrix p = random_matrix(size, size, 2, 2, 2);
  expect_both(r, tridiagonal(size), p);
  expect_galerkin(r, tridiagonal(size), in_21_bits(p));
}

TEST_P(Product, OnlyOneOfTheTwoTablesOverflows) {
  constexpr Count size = 3000;
  HostMatrix one_long = identity(size);
  one_long.rows[5] = row_of_length(2500, size);
  const HostMatrix r{{one_long.rows.begin(), one_long.rows.begin() + 100}, size};
  expect_galerkin(r, identity(size), random_matrix(size, 6, 1, 2, 1));
  expect_galerkin(random_matrix(100, 10, 1, 1, 1), {std::vector<HostRow>(10, {{5, 2}}), size}, one_long);
}

// Chance decides which of them are built again in larger tables.
TEST_P(Product, RowsThatNearlyFillTheirTablesRepeatTheirBits) {
  const HostMatrix r = magnitudes(random_matrix(on_gpu() ? 400 : 6, 3000, 850, 1030, 1));
  const HostMatrix a = scaled(identity(3000), 1.0 / 3), p = magnitudes(random_matrix(3000, 270, 1, 2, 2));
  const auto product = [&] {
    return to_host(context(), galerkin_product(context(), csr(r), csr(a), csr(p), Provider::cairn));
  };
  const HostMatrix first = product();
  expect_near(first, r * a * p, rounding);
  for (int again = 0; again < 3; ++again) EXPECT_EQ(product(), first);
}

TEST_P(Product, AllRowsLongerThanTheSampleAllowsAtFirst) {
  expect_both(random_matrix(3, 4000, 2100, 2500, 1), tridiagonal(4000), random_matrix(4000, 900, 1, 1, 2));
}

TEST_P(Product, VeryLargeAndVerySmallFactors) {
  const HostMatrix p = random_matrix(49, 20, 1, 4, 1);
  const HostMatrix r = transposed(p);
  const HostMatrix a = laplacian(7);
  for (const double factor : {1e200, 1e-200}) {
    expect_both(r, scaled(a, factor), p);
    expect_both(scaled(r, factor), scaled(a, 1 / factor), scaled(p, factor));
  }
}

TEST_P(Product, EachRowHasItsOwnScale) {
  const HostMatrix p = random_matrix(49, 20, 1, 4, 1);
  HostMatrix r = transposed(p);
  for (GlobalIndex i = 0; i < r.height(); ++i) {
    for (auto& [column, value] : r.rows[i]) value *= std::pow(10.0, 20 * i - 200);
  }
  expect_both(r, laplacian(7), p);
}

TEST_P(Product, TruncationKeepsWhatItWouldKeepAfterwards) {
  for (const int longest : {2, 5, 40}) {
    const Csr a = csr(random_matrix(30, 60, 0, longest, 1));
    const Csr b = csr(random_matrix(60, 90, 0, longest, 2));
    const HostMatrix whole = to_host(context(), multiply(context(), a, b));
    for (const TruncationRule rule : {TruncationRule{0, 1}, {0, 4}, {0.3, 5}, {1, 9}, {0.1, 16}}) {
      SCOPED_TRACE(concatenate("factor ", rule.factor, ", limit ", rule.max_entries));
      expect_near(to_host(context(), multiply_truncated(context(), a, b, rule, {b.width, 0})),
                  truncated(whole, rule.factor, rule.max_entries), 1e-10);
    }
  }
}

TEST_P(Product, TruncationOfALongRowAndOfSumsThatCancel) {
  HostMatrix b = random_matrix(100, 2000, 1, 3, 1);
  b.rows[50] = row_of_length(1500, 2000);
  b.rows[51] = {{0, 0.4}, {1, 0.3}, {2, -0.7}, {3, 0.1}};
  expect_near(to_host(context(), multiply_truncated(context(), csr(identity(100)), csr(b), {0, 3}, {2000, 0})),
              truncated(b, 0, 3), rounding);
}

TEST_P(Product, TruncationBreaksTiesByGlobalColumn) {
  // Two owned columns, between one ghost below them and one above.
  const HostMatrix ties{{{{0, 1}, {1, 1}, {2, 1}, {3, 1}}}, 4};
  EXPECT_EQ(to_host(context(), multiply_truncated(context(), csr(identity(1)), csr(ties), {0, 2}, {2, 1})),
            (HostMatrix{{{{0, 2}, {2, 2}}}, 4}));
}

TEST_P(Product, TooManyEntriesAreRefused) {
  const HostMatrix column{std::vector<HostRow>(50000, {{0, 1}}), 1};
  expect_error(Status::too_large, "2500000000", [&] { multiply(context(), csr(column), csr(transposed(column))); });
}

std::vector<HostMatrix> sums_of_many_terms(Context& context) {
  const Csr r = to_csr(context, random_matrix(40, 80, 5, 40, 1));
  const Csr a = to_csr(context, random_matrix(80, 80, 5, 30, 2));
  const Csr p = to_csr(context, random_matrix(80, 30, 1, 6, 3));
  return {to_host(context, multiply(context, r, a)),
          to_host(context, multiply_truncated(context, r, a, {0.1, 7}, {80, 0})),
          to_host(context, galerkin_product(context, r, a, p))};
}

TEST_P(Product, RepeatsItsBits) { EXPECT_EQ(sums_of_many_terms(context()), sums_of_many_terms(context())); }

// One thread adds up in a place for each column, and many in hash tables. Several store their rows through buffers,
// of which the long rows overflow both the tables and the estimate of the whole.
TEST(ProductOnThreads, HasTheBitsOfOneThread) {
  const auto context = make_test_context({"host", Backend::host});
  HostMatrix r = random_matrix(1500, 4000, 0, 6, 1);
  for (const int row : {3, 700, 701, 1499}) r.rows[row] = row_of_length(2000 + row, r.width);
  r = magnitudes(r);
  const HostMatrix a = magnitudes(tridiagonal(4000));
  const HostMatrix p = in_21_bits(magnitudes(random_matrix(4000, 3000, 0, 4, 2)));
  const auto products_on = [&](int threads) {
    const Threads team(threads);
    const Csr left = to_csr(*context, r), middle = to_csr(*context, a), right = to_csr(*context, p);
    return std::vector{to_host(*context, multiply(*context, left, right)),
                       to_host(*context, galerkin_product(*context, left, middle, right)),
                       to_host(*context, multiply_truncated(*context, left, right, {0.1, 5}, {right.width, 0}))};
  };
  const std::vector<HostMatrix> alone = products_on(1);
  expect_near(alone[0], r * p, rounding);
  expect_near(alone[1], r * a * p, rounding);
  expect_near(alone[2], truncated(r * p, 0.1, 5), rounding);
  for (const int threads : {2, 40}) EXPECT_TRUE(products_on(threads) == alone) << threads << " threads";
}

TEST(ProductInTheEmulator, HasTheSameBitsInAnyOrderOfLanes) {
  for (const int lanes : {4, 32, 64}) {
    const auto in_order = [&](emulator::Order order) {
      return sums_of_many_terms(*make_test_context({"emulator", Backend::emulator, lanes, order}));
    };
    const std::vector<HostMatrix> forward = in_order(emulator::Order::forward);
    EXPECT_EQ(in_order(emulator::Order::reverse), forward);
    EXPECT_EQ(in_order(emulator::Order::shuffled), forward);
  }
}

}  // namespace
}  // namespace cairn
