#pragma once

#include "parcsr/column_numbering.hpp"
#include "sparse/csr.hpp"

namespace cairn {

// The first entry whose column does not exceed the one before it in its row.
struct FindDescent {
  using Widths = Lanes<1, 4, 32>;
  using Total = FirstIndex;
  CsrView matrix;

  template <class Group>
  CAIRN_KERNEL FirstIndex operator()(Group lanes, Index row) const {
    const Range entries = matrix.entries(row);
    for (const Index k : lanes.share({entries.first + 1, entries.last})) {
      if (matrix.columns[k] <= matrix.columns[k - 1]) return {k};
    }
    return {};
  }
};

// The first place of a column map that is out of order, or names an owned column.
struct FindBadGhost {
  using Total = FirstIndex;
  ColumnNumbering numbering;
  const GlobalIndex* column_map;

  CAIRN_KERNEL FirstIndex operator()(Index k) const {
    const bool descends = k > 0 && column_map[k] <= column_map[k - 1];
    return descends || numbering.owns(column_map[k]) ? FirstIndex{k} : FirstIndex{};
  }
};

}  // namespace cairn
