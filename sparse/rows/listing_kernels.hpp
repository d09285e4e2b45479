// Kernels that write rows one after another, as CSR and COO have them.
#pragma once

#include "sparse/rows/layout.hpp"

namespace cairn {

template <class Layout>
struct MeasureRuns {
  using Total = Largest<Index>;
  Layout layout;
  Index* lengths;

  CAIRN_KERNEL Total operator()(Index row) const { return {lengths[row] = layout.run(row).length}; }
};

// Where the entries go, with indices that count from `base`.
template <class Integer, class Value>
struct Listing {
  Integer* offsets;  // may be null
  Integer* rows;     // may be null
  Integer* columns;
  Value* values;
  int base;
};

// Runs over one row more than there are, for the last offset.
template <class Layout, class Value, class To>
struct ListRuns {
  using Widths = CopyWidths;
  RowsView<Layout, Value> from;
  Index rows;
  const Index* offsets;
  To to;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Index offset = offsets[row];
    if (to.offsets != nullptr && lanes.leader()) to.offsets[row] = offset + to.base;
    if (row == rows) return;
    const Run run = from.layout.run(row);
    for (const Index k : lanes.share({0, run.length})) {
      const Index column = from.columns[run[k]];
      const Value value = from.values[run[k]];
      if (to.rows != nullptr) to.rows[offset + k] = row + to.base;
      to.columns[offset + k] = column + to.base;
      to.values[offset + k] = value;
    }
  }
};

}  // namespace cairn
