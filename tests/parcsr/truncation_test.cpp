#include "parcsr/products/truncation.hpp"

#include "tests/support/contexts.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/reference_truncation.hpp"

namespace cairn {
namespace {

std::vector<TruncationPath> paths_for(int max_entries) {
  std::vector<TruncationPath> paths = {TruncationPath::general};
  if (max_entries == 0) paths.push_back(TruncationPath::warp);
  if (max_entries >= 1 && max_entries <= 8) paths.push_back(TruncationPath::thread);
  return paths;
}

// Multiples of 2^-bits add up exactly in any order, so results can be compared bit for bit. Few bits make many ties,
// zeros and sums that cancel.
HostMatrix rounded(HostMatrix matrix, int bits) {
  for (HostRow& row : matrix.rows) {
    for (auto& [column, value] : row) value = std::ldexp(std::round(std::ldexp(value, bits)), -bits);
  }
  return matrix;
}

class Truncate : public OnEachBackend {
 protected:
  void expect_result(const HostMatrix& p, TruncationRule rule, const HostMatrix& expected, double tolerance = 0,
                     Deal how = Deal::even) {
    const ParCsr matrix = scatter(context(), p, how);
    for (const TruncationPath path : paths_for(rule.max_entries)) {
      SCOPED_TRACE(
          concatenate("factor ", rule.factor, ", limit ", rule.max_entries, ", path ", static_cast<int>(path)));
      expect_near(gather(context(), truncate(context(), matrix, rule, path)), expected, tolerance);
    }
    EXPECT_EQ(gather(context(), matrix), p);
  }

  void expect_reference(const HostMatrix& p, std::initializer_list<double> factors, double tolerance = 0,
                        Deal how = Deal::even) {
    for (const double factor : factors) {
      for (const int limit : {0, 1, 4, 8, 9, 16}) {
        expect_result(p, {factor, limit}, truncated(p, factor, limit), tolerance, how);
      }
    }
  }

  // The row for every rank, which each sees with another split into diag and offd.
  HostMatrix on_each_rank(const HostRow& row, Count width) {
    return {std::vector<HostRow>(ranks().size(), row), width};
  }
};
CAIRN_ON_EACH_BACKEND(Truncate);

TEST_P(Truncate, RowsOf0To200Entries) {
  HostMatrix p{{}, 240};
  for (const int length : {0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 15, 16, 17, 31, 32, 33, 63, 64, 65, 128, 129, 199, 200}) {
    p.rows.insert(p.rows.begin() + length % (p.height() + 1), random_matrix(1, 240, length, length, length).rows[0]);
  }
  expect_reference(rounded(p, 40), {0, 0.1, 0.5, 1});
}

TEST_P(Truncate, EveryWidthOfGroup) {
  for (const int longest : {4, 8, 16, 32, 64, 128, 200}) {
    expect_reference(rounded(random_matrix(12, 220, 0, longest, longest), 40), {0.1});
  }
}

TEST_P(Truncate, TiesZerosAndEntriesAtTheThreshold) {
  for (const Deal how : all_deals) {
    expect_reference(rounded(random_matrix(16, 60, 0, 50, 1), 2), {0, 0.5}, 0, how);
  }
}

TEST_P(Truncate, MagnitudesThatDifferInTheirLastBitOrByHundredsOfOrders) {
  HostMatrix p = random_matrix(8, 50, 30, 40, 2);
  for (GlobalIndex i = 0; i < p.height(); ++i) {
    for (auto& [column, value] : p.rows[i]) {
      value = i % 2 == 0 ? 1 + std::ldexp(std::round(8 * std::abs(value)), -52) : std::pow(10, 300 * value - 20);
    }
  }
  expect_reference(p, {0}, 1e-14);
}

TEST_P(Truncate, OneVeryLongRow) {
  HostMatrix p = random_matrix(400, 6000, 0, 3, 3);
  p.rows[201] = random_matrix(1, 6000, 5000, 5000, 4).rows[0];
  p = rounded(p, 9);
  for (const int limit : {0, 8, 3000}) expect_result(p, {0.1, limit}, truncated(p, 0.1, limit));
}

TEST_P(Truncate, TheLowestGlobalColumnWinsATie) {
  HostRow ones;
  for (GlobalIndex column = 0; column < 12; ++column) ones[column] = 1;
  for (int limit = 1; limit < 12; ++limit) {
    HostRow first;
    for (GlobalIndex column = 0; column < limit; ++column) first[column] = 12.0 / limit;
    expect_result(on_each_rank(ones, 12), {0, limit}, on_each_rank(first, 12));
  }
}

TEST_P(Truncate, AKeptSumOfZeroIsNotScaled) {
  const HostMatrix p{{{{0, 0.5}, {1, -0.5}, {2, 0.2}}, {{0, 0.5}, {1, 0.3}, {2, 0.2}}}, 3};
  const HostMatrix expected{{{{0, 0.5}, {1, -0.5}}, {{0, 0.625}, {1, 0.375}}}, 3};
  expect_result(p, {0, 2}, expected, 1e-15);
  expect_result(p, {0.5, 0}, expected, 1e-15);
}

TEST_P(Truncate, AKeptSumOfRoundingNoiseIsNotScaled) {
  HostMatrix p{{}, 4}, expected{{}, 4};
  std::vector<GlobalIndex> at = {0, 1, 2, 3};
  do {
    p.rows.push_back({{at[0], 0.4}, {at[1], 0.3}, {at[2], -0.7}, {at[3], 0.1}});
    expected.rows.push_back({{at[0], 0.4}, {at[1], 0.3}, {at[2], -0.7}});
  } while (std::next_permutation(at.begin(), at.end()));
  expect_result(p, {0, 3}, expected);
  expect_result(p, {0.2, 0}, expected);
}

TEST_P(Truncate, ARowThatLosesNothingKeepsItsBits) {
  const HostMatrix p = random_matrix(30, 20, 0, 8, 5);
  for (const int limit : {0, 8, 9}) expect_result(p, {1e-9, limit}, p);
}

TEST_P(Truncate, AllPathsGiveTheSameBits) {
  const HostMatrix p = random_matrix(20, 60, 0, 40, 6);
  const ParCsr matrix = scatter(context(), p);
  for (const int limit : {0, 3, 6, 12}) {
    expect_result(p, {0.2, limit},
                  gather(context(), truncate(context(), matrix, {0.2, limit}, TruncationPath::automatic)));
  }
}

TEST_P(Truncate, JoinedRowsWithGapsBetweenThem) {
  const HostMatrix p = rounded(random_matrix(20, 60, 0, 30, 7), 3);
  const JoinedCsr matrix = scatter_joined(context(), p, deal(ranks(), 20), deal(ranks(), 60, Deal::outer_ranks), 3);
  for (const int limit : {0, 4, 9}) {
    for (const TruncationPath path : paths_for(limit)) {
      EXPECT_EQ(gather(context(), truncate(context(), matrix, {0.3, limit}, path)), truncated(p, 0.3, limit));
    }
  }
  EXPECT_EQ(gather(context(), matrix), p);
}

TEST_P(Truncate, GhostsThatLoseTheirEntriesLeaveTheMap) {
  const ParCsr result = truncate(context(), scatter(context(), tridiagonal(12)), {0.6, 0}, TruncationPath::automatic);
  EXPECT_FALSE(result.has_ghosts());
  EXPECT_EQ(result.diag.nonzeros, result.rows.local_size());
}

TEST_P(Truncate, RefusesABadRuleOrAPathThatDoesNotApply) {
  const ParCsr matrix = scatter(context(), tridiagonal(4));
  const auto expect_refused = [&](TruncationRule rule, TruncationPath path, const char* text) {
    expect_error(Status::invalid_input, text, [&] { truncate(context(), matrix, rule, path); });
  };
  expect_refused({0.1, 4}, TruncationPath::warp, "truncation_path=warp");
  expect_refused({0, 0}, TruncationPath::thread, "truncation_path=thread");
  expect_refused({0.1, 9}, TruncationPath::thread, "1 to 8");
  expect_refused({0.1, -1}, TruncationPath::automatic, "0 or more");
  for (const double factor : {-0.1, 1.1, std::nan("")})
    expect_refused({factor, 4}, TruncationPath::automatic, "0 to 1");
}

}  // namespace
}  // namespace cairn
