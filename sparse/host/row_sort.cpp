#include "sparse/host/row_sort.hpp"

#include <algorithm>

#include "device/host/vectorised.hpp"
#include "sparse/product/row_builder_kernels.hpp"

namespace cairn {
namespace {

// An entry's place is the number of smaller columns, which is counted for `width` entries at once, without a branch.
template <Index width>
void copy_by_counting(Entries row, double scale, AnyEntries to) {
  for (const Index first : Range{0, row.count, width}) {
    const Index start = smaller(first, row.count - width);
    Index places[width] = {};
    for (Index other = 0; other < row.count; ++other) {
#pragma omp simd
      for (Index k = 0; k < width; ++k) places[k] += row.columns[other] < row.columns[start + k] ? 1 : 0;
    }
    for (Index k = 0; k < width; ++k) to.set(places[k], row.columns[start + k], scale * row.values[start + k]);
  }
}

CAIRN_VECTORISED void copy_short_row(Entries row, double scale, const AnyEntries& to) {
  if (row.count >= 16) return copy_by_counting<16>(row, scale, to);
  if (row.count >= 4) return copy_by_counting<4>(row, scale, to);
  copy_by_counting<1>(row, scale, to);
}

constexpr Index most_ranked = 64;

CAIRN_VECTORISED void rank_to_front(Entries all, Index count, ColumnOrder order) {
  constexpr Index width = 8;
  // A magnitude's bits rank as it does, and one more is enough to win a tie.
  std::int64_t magnitudes[most_ranked + width], places[most_ranked + width];
  std::fill_n(magnitudes + all.count, width, 0);
  std::fill_n(places + all.count, width, 0);
  for (Index k = 0; k < all.count; ++k) {
    magnitudes[k] = bit_cast<std::int64_t>(fabs(all.values[k]));
    places[k] = order(all.columns[k]);
  }
  std::int64_t ranks[most_ranked];
  for (const Index first : Range{0, all.count, width}) {
    std::int64_t ahead[width] = {};
    for (Index other = 0; other < all.count; ++other) {
#pragma omp simd
      for (Index k = 0; k < width; ++k) {
        ahead[k] += magnitudes[other] > magnitudes[first + k] - (places[other] < places[first + k] ? 1 : 0) ? 1 : 0;
      }
    }
    std::copy_n(ahead, width, ranks + first);
  }
  Term ranked[most_ranked];
  for (Index k = 0; k < all.count; ++k) ranked[ranks[k]] = {all.columns[k], all.values[k]};
  for (Index k = 0; k < count; ++k) {
    all.columns[k] = ranked[k].column;
    all.values[k] = ranked[k].value;
  }
}

}  // namespace

Entries move_to_front(host::Lane lane, Entries all, Index limit, ColumnOrder order) {
  if (all.count > most_ranked) return move_to_front<SingleLane>(lane, all, limit, order);
  const Index count = smaller(all.count, limit);
  rank_to_front(all, count, order);
  return {all.columns, all.values, count};
}

void copy_sorted(host::Lane lane, Entries row, double scale, const AnyEntries& to) {
  constexpr Index short_row = 2048;
  if (row.count <= short_row) return copy_short_row(row, scale, to);
  copy_sorted<SingleLane>(lane, row, scale, to);
}

}  // namespace cairn
