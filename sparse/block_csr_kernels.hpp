// Kernels that gather scalar rows into blocks.
#pragma once

#include "sparse/block_csr.hpp"

namespace cairn {

// Merges the scalar rows of a row of blocks. It only counts the blocks while `columns` is null.
struct FindBlocks {
  using Widths = Lanes<2, 4, 8>;
  CsrView matrix;
  BlockShape shape;
  Index width;
  Diagonal diagonal;
  Index* offsets;
  Index* columns;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range lines = lanes.share({row * shape.height, (row + 1) * shape.height});
    Range unread = lines.size() > 0 ? matrix.entries(lines.first) : Range{0, 0};
    const auto next = [&](Index column) { return lanes.min(first_from(row, column, lines, unread)); };
    Index count = 0;
    for (Index column = next(0); column < width; column = next(column + 1)) {
      if (columns && lanes.leader()) columns[offsets[row] + count] = column;
      ++count;
    }
    if (!columns && lanes.leader()) offsets[row] = count;
  }

 private:
  // A lane walks along the first of its lines, and searches any others.
  CAIRN_KERNEL Index first_from(Index row, Index column, Range lines, Range& unread) const {
    Index first = diagonal == Diagonal::always && row >= column ? row : width;
    const auto consider = [&](Index k, Index end) {
      if (k < end) first = smaller(first, matrix.columns[k] / shape.width);
    };
    while (unread.size() > 0 && matrix.columns[unread.first] < column * shape.width) ++unread.first;
    consider(unread.first, unread.last);
    for (const Index line : Range{lines.first + lines.stride, lines.last, lines.stride}) {
      const Range entries = matrix.entries(line);
      consider(first_not_below(matrix.columns, entries, column * shape.width), entries.last);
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
