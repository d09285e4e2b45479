#pragma once

#include "sparse/any_csr.hpp"

namespace cairn {

// Where a row has an entry in `column`, or -1.
template <class View>
CAIRN_KERNEL Index place_in_row(const View& matrix, Index row, Index column) {
  const Range entries = matrix.entries(row);
  const Index k = first_not_below(matrix.columns, entries, column);
  return k < entries.last && matrix.columns[k] == column ? k : -1;
}

struct SetToOnes {
  double* values;

  CAIRN_KERNEL void operator()(Index k) const { values[k] = 1; }
};

}  // namespace cairn
