// A counting transpose: count each column, scan, scatter the entries, and sort each new row.
#pragma once

#include "device/convergence.hpp"
#include "sparse/row_sort.hpp"

namespace cairn {

struct CountColumns {
  using Widths = Lanes<1, 4, 8, 32>;
  CsrView matrix;
  Index* counts;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    for (const Index k : lanes.share(matrix.entries(row))) count_up_together<false>(lanes, counts + matrix.columns[k]);
  }
};

// Advances each cursor from its row's start to its end.
struct ScatterEntries {
  using Widths = Lanes<1, 4, 8, 32>;
  CsrView matrix;
  Index* cursors;
  CsrView transposed;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    for (const Index k : lanes.share(matrix.entries(row))) {
      const double value = matrix.values[k];
      const Index place = count_up_together<true>(lanes, cursors + matrix.columns[k]);
      transposed.columns[place] = row;
      transposed.values[place] = value;
    }
  }
};

// In place. A row that fits goes through scratch.
struct SortRows {
  using Widths = Lanes<4, 8, 16, 32>;
  static constexpr bool uses_scratch = true;
  CsrView matrix;
  Index capacity;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = matrix.entries(row);
    const Entries stored{matrix.columns + entries.first, matrix.values + entries.first, entries.size()};
    if (stored.count > capacity) return sort_in_place(lanes, stored);
    auto* values = reinterpret_cast<double*>(lanes.scratch());
    const Entries staged{reinterpret_cast<Index*>(values + capacity), values, stored.count};
    for (const Index k : lanes.share({0, stored.count})) {
      staged.columns[k] = stored.columns[k];
      staged.values[k] = stored.values[k];
    }
    lanes.sync();
    copy_sorted(lanes, staged, 1, stored.columns, stored.values);
  }
};

}  // namespace cairn
