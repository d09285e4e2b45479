// Kernels that make a level's twin: its operators for vectors of doubles, as they are or transposed.
#pragma once

#include "amg/solve/smoothers/block_diagonal.hpp"
#include "sparse/row_sort.hpp"
#include "sparse/sliced/sliced_view.hpp"

namespace cairn {

// A sliced matrix's nonzero entries, and the diagonal that its row sums imply, if it has those.
template <class Content>
struct StoredRows {
  SlicedView<double, Content> slices;
  const double* row_sums;

  template <class Visit>
  CAIRN_KERNEL void for_each_entry(Index row, const Visit& visit) const {
    double sum = 0;
    slices.for_each_entry(SingleLane(), row, [&](Index column, double value) {
      if (value != 0) visit(column, value);
      sum += value;
    });
    if (Content::differences) visit(row, row_sums[row] - sum);
  }
};

template <class Content>
struct MeasureStoredRows {
  StoredRows<Content> rows;
  Index* lengths;

  CAIRN_KERNEL void operator()(Index row) const {
    Index length = 0;
    rows.for_each_entry(row, [&](Index /*column*/, double /*value*/) { ++length; });
    lengths[row] = length;
  }
};

template <class Content>
struct UnpackStoredRows {
  StoredRows<Content> rows;
  CsrView matrix;

  CAIRN_KERNEL void operator()(Index row) const {
    Entries entries{matrix.columns + matrix.starts[row], matrix.values + matrix.starts[row], 0};
    rows.for_each_entry(row, [&](Index column, double value) {
      entries.columns[entries.count] = column;
      entries.values[entries.count++] = value;
    });
    sort_in_place(SingleLane(), entries);
  }
};

template <class Real>
struct CopyBlocks {
  BlockDiagonal<Real> from;
  BlockDiagonal<double> to;
  bool transposed;

  CAIRN_KERNEL void operator()(Index row) const {
    const Range columns = from.columns_of(row);
    for (const Index column : columns) {
      const Index place = column - columns.first;
      to.at(row, place) = transposed ? from.at(column, row - columns.first) : from.at(row, place);
    }
  }
};

}  // namespace cairn
