// Rows that lie anywhere in two arrays, each in one piece.
#pragma once

#include "sparse/rows/product.hpp"

namespace cairn {

struct LooseLayout {
  using Widths = Lanes<1, 2, 4, 8, 32>;
  const Index* starts;
  const Index* ends;

  CAIRN_KERNEL Run run(Index row) const { return {starts[row], ends[row] - starts[row], 1}; }
};

template <class Real>
using LooseRows = RowsView<LooseLayout, Real>;

inline RowProduct loose_product(Context& context, LooseLayout layout, Index rows, Index nonzeros, Index longest) {
  return {context, layout, rows, nonzeros, longest, lanes_for(static_cast<double>(nonzeros) / larger(rows, 1), 4)};
}

}  // namespace cairn
