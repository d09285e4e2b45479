#pragma once

#include "device/kernel.hpp"

namespace cairn {

// A matrix of square blocks along the diagonal. A block that two ranks share is cut in two.
template <class Real>
struct BlockDiagonal {
  Real* values;  // every row's first entry, then every row's second, and so on
  Index rows;
  int size = 1;
  int cut = 0;  // how many rows of the first block lie on earlier ranks

  CAIRN_ANYWHERE Index blocks() const { return divide_up(rows + cut, size); }
  CAIRN_KERNEL Range rows_of(Index block) const {
    return {larger(0, block * size - cut), smaller(rows, (block + 1) * size - cut)};
  }
  CAIRN_KERNEL Range columns_of(Index row) const { return rows_of((row + cut) / size); }
  CAIRN_KERNEL Real& at(Index row, Index place) const { return values[Count{place} * rows + row]; }

  CAIRN_KERNEL Real product(Index row, const Real* x) const {
    const Range columns = columns_of(row);
    Real sum = 0;
    for (const Index column : columns) sum += at(row, column - columns.first) * x[column];
    return sum;
  }
};

}  // namespace cairn
