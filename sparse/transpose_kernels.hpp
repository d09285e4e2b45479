// A counting transpose: count each column, scan, scatter the entries, and sort each new row.
#pragma once

#include "device/convergence.hpp"
#include "sparse/row_sort.hpp"

namespace cairn {

struct CountColumns {
  using Widths = Lanes<1, 4, 8, 32>;
  AnyCsrView matrix;
  Index* counts;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    for (const Index k : lanes.share(matrix.entries(row))) count_up_together<false>(lanes, counts + matrix.columns[k]);
  }
};

// Advances each cursor from its row's start to its end.
struct ScatterEntries {
  using Widths = Lanes<1, 4, 8, 32>;
  AnyCsrView matrix;
  Index* cursors;
  AnyCsrView transposed;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    for (const Index k : lanes.share(matrix.entries(row))) {
      const double value = matrix.values[k];
      transposed.set(count_up_together<true>(lanes, cursors + matrix.columns[k]), row, value);
    }
  }
};

// In place. A row that fits goes through scratch.
struct SortRows {
  using Widths = Lanes<4, 8, 16, 32>;
  static constexpr bool uses_scratch = true;
  AnyCsrView matrix;
  Index capacity;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const StoredRow stored(matrix, row);
    if (stored.count > capacity) return sort_in_place(lanes, stored);
    auto* values = reinterpret_cast<double*>(lanes.scratch());
    const Entries staged{reinterpret_cast<Index*>(values + capacity), values, stored.count};
    for (const Index k : lanes.share({0, stored.count})) staged.set(k, stored.columns[k], stored.values[k]);
    lanes.sync();
    copy_sorted(lanes, staged, 1, stored);
  }
};

}  // namespace cairn
