#include "sparse/triplets.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "tests/support/contexts.hpp"
#include "tests/support/expect_error.hpp"

namespace cairn {
namespace {

using Pairs = std::vector<std::pair<GlobalIndex, GlobalIndex>>;

Pairs random_pairs(Index rows, Index columns, Index count) {
  std::mt19937 random(count);
  Pairs pairs(count);
  for (auto& pair : pairs) pair = {random() % rows, random() % columns};
  return pairs;
}

class Triplets : public OnEachBackend {
 protected:
  SortedTriplets sort(Index rows, Index columns, const Pairs& pairs, int base = 0) {
    std::vector<GlobalIndex> row_indices, column_indices;
    for (const auto& [row, column] : pairs) {
      row_indices.push_back(row + base);
      column_indices.push_back(column + base);
    }
    const auto count = static_cast<Index>(pairs.size());
    return {context(), rows, columns, {count, upload(context(), row_indices), upload(context(), column_indices), base}};
  }

  template <class T>
  std::vector<T> fetch(const T* array, Index count) {
    return download(context(), Array<T>::borrow(const_cast<T*>(array), count));
  }

  void expect_stable_sort(Index rows, Index columns, const Pairs& pairs, int base) {
    std::vector<Index> order(pairs.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return pairs[a] < pairs[b]; });

    const SortedTriplets sorted = sort(rows, columns, pairs, base);
    const SortedTripletsView view = sorted.view();
    ASSERT_EQ(view.sources == nullptr, std::is_sorted(pairs.begin(), pairs.end()));
    Pairs found, expected;
    for (const std::uint64_t key : fetch(view.keys, view.count))
      found.emplace_back(view.row_of(key), view.column_of(key));
    for (const Index k : order) expected.push_back(pairs[k]);
    EXPECT_EQ(found, expected);
    if (view.sources == nullptr) return;
    EXPECT_EQ(fetch(view.sources, view.count), order);
  }
};
CAIRN_ON_EACH_BACKEND(Triplets);

TEST_P(Triplets, AreSortedStablyWhateverTheRowsHold) {
  for (const int base : {0, 1}) {
    expect_stable_sort(200, 9, random_pairs(200, 9, 3000), base);  // short rows
    expect_stable_sort(4, 64, random_pairs(4, 64, 3000), base);    // long rows
    expect_stable_sort(1 << 30, INT32_MAX - 1024, random_pairs(1 << 30, INT32_MAX - 1024, 50), base);
    expect_stable_sort(30, 1, random_pairs(30, 1, 100), base);
  }
  for (const Index count : {127, 128, 129}) expect_stable_sort(1, 100, random_pairs(1, 100, count), 0);
  if (on_gpu()) expect_stable_sort(20000, 50, random_pairs(20000, 50, 300000), 0);
}

TEST_P(Triplets, InOrderAreNotSortedAgain) {
  Pairs pairs = random_pairs(20, 20, 500);
  std::sort(pairs.begin(), pairs.end());
  expect_stable_sort(20, 20, pairs, 1);
  expect_stable_sort(0, 0, {}, 0);
}

TEST_P(Triplets, OutOfRangeAreNamed) {
  const auto expect_refused = [&](const Pairs& pairs, int base, const char* text) {
    expect_error(Status::invalid_input, text, [&] { sort(3, 5, pairs, base); });
  };
  expect_refused({{0, 0}, {3, 0}, {4, 0}}, 0, "rows[1] is 3, out of range: the matrix has 3 rows, counting from 0");
  expect_refused({{2, 4}, {0, -1}}, 1, "columns[1] is 0, out of range: the matrix has 5 columns, counting from 1");
  expect_refused({{0, GlobalIndex{1} << 32}}, 0, "columns[0] is 4294967296");
}

}  // namespace
}  // namespace cairn
