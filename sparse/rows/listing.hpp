// The way from any layout to CSR and COO.
#pragma once

#include "device/scan.hpp"
#include "sparse/rows/listing_kernels.hpp"

namespace cairn {

// Where the rows would lie without gaps.
struct RowOffsets {
  template <class Layout>
  RowOffsets(Context& context, const Layout& layout, Index row_count, Index nonzeros)
      : rows(row_count),
        offsets(context, rows + 1),
        longest(reduce(context, rows, MeasureRuns<Layout>{layout, offsets}).value),
        shape(lanes_to_copy(rows, nonzeros, longest)) {
    scan_to_last(context, offsets);
  }

  // `to` is a Listing.
  template <class Layout, class Value, class To>
  void list(Context& context, const RowsView<Layout, Value>& from, const To& to) const {
    launch(context, rows + 1, ListRuns<Layout, Value, To>{from, rows, offsets, to}, shape);
  }

  Index rows;
  Array<Index> offsets;
  Index longest;
  Shape shape;  // for a group that copies a row
};

}  // namespace cairn
