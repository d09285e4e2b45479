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

// An entry whose value is a float, which travels whole in the place of a double. Scattered writes cost by their number.
struct WholeEntry {
  Index column;
  float value;
};

// Advances each cursor from its row's start to its end.
struct ScatterEntries {
  using Widths = Lanes<1, 4, 8, 32>;
  CsrView matrix;
  Index* cursors;
  CsrView transposed;
  bool whole_entries;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    for (const Index k : lanes.share(matrix.entries(row))) {
      const double value = matrix.values[k];
      const Index place = count_up_together<true>(lanes, cursors + matrix.columns[k]);
      if (!whole_entries) transposed.columns[place] = row;
      transposed.values[place] = whole_entries ? bit_cast<double>(WholeEntry{row, static_cast<float>(value)}) : value;
    }
  }
};

// In place. A row that fits goes through scratch.
struct SortRows {
  using Widths = Lanes<4, 8, 16, 32>;
  static constexpr bool uses_scratch = true;
  CsrView matrix;
  Index capacity;
  bool whole_entries;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = matrix.entries(row);
    const Entries stored{matrix.columns + entries.first, matrix.values + entries.first, entries.size()};
    if (stored.count > capacity) {
      if (whole_entries) read(lanes, stored, stored);
      return sort_in_place(lanes, stored);
    }
    auto* values = reinterpret_cast<double*>(lanes.scratch());
    const Entries staged{reinterpret_cast<Index*>(values + capacity), values, stored.count};
    read(lanes, stored, staged);
    copy_sorted(lanes, staged, 1, stored.columns, stored.values);
  }

 private:
  template <class Group>
  CAIRN_KERNEL void read(Group lanes, Entries from, Entries to) const {
    for (const Index k : lanes.share({0, from.count})) {
      const double value = from.values[k];
      const auto whole = bit_cast<WholeEntry>(value);
      to.columns[k] = whole_entries ? whole.column : from.columns[k];
      to.values[k] = whole_entries ? whole.value : value;
    }
    lanes.sync();
  }
};

}  // namespace cairn
