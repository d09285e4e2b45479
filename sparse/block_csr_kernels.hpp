// Kernels that gather scalar rows into blocks.
#pragma once

#include "sparse/block_csr.hpp"

namespace cairn {

// Merges the scalar rows of a row of blocks. It only counts the blocks while `columns` is null.
struct FindBlocks {
  CsrView matrix;
  BlockShape shape;
  Index width;
  Diagonal diagonal;
  Index* offsets;
  Index* columns;

  CAIRN_KERNEL void operator()(Index row) const {
    Index count = 0;
    for (Index column = first_from(row, 0); column < width; column = first_from(row, column + 1)) {
      if (columns) columns[offsets[row] + count] = column;
      ++count;
    }
    if (!columns) offsets[row] = count;
  }

 private:
  CAIRN_KERNEL Index first_from(Index row, Index column) const {
    Index first = diagonal == Diagonal::always && row >= column ? row : width;
    for (const Index line : Range{row * shape.height, (row + 1) * shape.height}) {
      const Range entries = matrix.entries(line);
      const Index k = first_not_below(matrix.columns, entries, column * shape.width);
      if (k < entries.last) first = smaller(first, matrix.columns[k] / shape.width);
    }
    return first;
  }
};

// For each scalar row. The blocks start as zeros.
struct FillBlocks {
  using Widths = Lanes<1, 4, 32>;
  CsrView matrix;
  Index width;
  BlockView<double> blocks;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index scalar_row) const {
    const BlockShape shape = blocks.shape;
    const Index row = blocks.row_of(scalar_row);
    const int line = scalar_row - row * shape.height;
    for (const Index k : lanes.share(matrix.entries(scalar_row))) {
      const Index column = matrix.columns[k] / shape.width;
      if (column >= width) continue;
      double* const block = blocks.block(first_not_below(blocks.columns, blocks.entries(row), column));
      block[line * shape.width + (matrix.columns[k] - column * shape.width)] = matrix.values[k];
    }
  }
};

}  // namespace cairn
