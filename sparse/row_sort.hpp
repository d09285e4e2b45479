// Puts one row's entries in order of column, by a group of lanes.
#pragma once

#include "sparse/any_csr.hpp"

namespace cairn {

// A row's entries, whose columns are distinct.
struct Entries {
  Index* columns;
  double* values;
  Index count;

  CAIRN_KERNEL void set(Index k, Index column, double value) const {
    columns[k] = column;
    values[k] = value;
  }
};

// A bitonic network in which every exchange points the same way, so that any count will do.
template <class Group, class Row>
CAIRN_KERNEL void sort_in_place(Group lanes, const Row& row) {
  for (Count block = 2; block / 2 < row.count; block *= 2) {
    for (auto distance = static_cast<Index>(block / 2); distance > 0; distance /= 2) {
      const auto flip = static_cast<Index>(distance == block / 2 ? block - 1 : distance);
      for (const Index low : lanes.share({0, row.count})) {
        const Index high = low ^ flip;
        if (high < low || high >= row.count || row.columns[low] < row.columns[high]) continue;
        const Index column = row.columns[low];
        const double value = row.values[low];
        row.set(low, row.columns[high], row.values[high]);
        row.set(high, column, value);
      }
      lanes.sync();
    }
  }
}

// `row` lies in scratch with its columns on a 16-byte boundary, and may be reordered.
template <class Group>
CAIRN_KERNEL void copy_sorted(Group lanes, Entries row, double scale, const AnyEntries& to) {
  // Up to this length, counting the smaller columns is quicker than sorting.
  constexpr Index short_row = 384;
  const bool counted = row.count <= short_row;
  if (!counted) sort_in_place(lanes, row);
  CAIRN_NO_UNROLL
  for (const Index k : lanes.share({0, row.count})) {
    const Index column = row.columns[k];
    Index place = k;
    if (counted) {
      place = 0;
      CAIRN_NO_UNROLL
      for (const Index first : Range{0, row.count - 3, 4}) {
        const Quad others = *reinterpret_cast<const Quad*>(row.columns + first);
        // The sign of the difference says which is smaller, in one instruction less than a comparison.
        CAIRN_UNROLL
        for (const Index other : others.at)
          place += static_cast<Index>(static_cast<std::uint32_t>(other - column) >> 31);
      }
      CAIRN_NO_UNROLL
      for (const Index other : Range{row.count & ~3, row.count}) place += row.columns[other] < column ? 1 : 0;
    }
    to.set(place, column, scale * row.values[k]);
  }
}

}  // namespace cairn

#ifdef CAIRN_TARGET_HOST
#include "sparse/host/row_sort.hpp"
#endif
