// How kernels read a plain Csr that may have a column for each of its full blocks only. Its values lie row by row all
// the same, and a matrix with columns of its own has blocks of one entry.
#pragma once

#include "sparse/csr.hpp"

namespace cairn {

// Those of one row, by the entry's place in it.
struct RowColumns {
  const Index* of_blocks;
  int width;

  CAIRN_KERNEL Index operator[](Index k) const {
    return width == 1 ? of_blocks[k] : of_blocks[k / width] * width + k % width;
  }
};

struct BlockRows {
  const Index *starts, *ends, *block_columns;
  const double* values;
  BlockShape shape;

  explicit BlockRows(const Csr& matrix)
      : starts(matrix.starts),
        ends(matrix.ends),
        block_columns(matrix.columns),
        values(matrix.values),
        shape(matrix.blocks) {}

  CAIRN_KERNEL Range entries(Index row) const { return {starts[row], ends[row]}; }
  CAIRN_KERNEL RowColumns columns(Index row) const {
    return {block_columns + starts[row - row % shape.height] / shape.size(), shape.width};
  }
};

}  // namespace cairn
