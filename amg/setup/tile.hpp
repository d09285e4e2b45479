// Adds up a tile of a product of blocks, with no table.
#pragma once

#include "amg/setup/block_layout.hpp"

namespace cairn {

// The sums for up to six columns of a tile. They are `whole` if the tile has all its rows and columns, and the inner
// size is a multiple of `depth`, as in three-dimensional elasticity. Then no load needs a test.
template <bool whole>
class TileSums {
 public:
  static constexpr int most_columns = 6, depth = 3;

  CAIRN_KERNEL TileSums(const Tile& tile, int first_column)
      : lines_(tile.lines), first_(first_column), columns_(tile.width - first_column) {}

  CAIRN_KERNEL void add_product(Strips left, Strips right, int inner_size) {
    CAIRN_NO_UNROLL
    for (const int first : Range{0, inner_size, depth}) {
      CAIRN_UNROLL
      for (int step = 0; step < depth; ++step) {
        if (whole || first + step < inner_size) add_outer_product(left, first + step, right[first + step] + first_);
      }
    }
  }

  CAIRN_KERNEL void store(Strips strips) const {
    CAIRN_UNROLL
    for (int line = 0; line < Tile::most_rows; ++line) {
      CAIRN_UNROLL
      for (int c = 0; c < most_columns; ++c) {
        if (whole || (line < lines_ && c < columns_)) aligned(strips[line] + first_)[c] = sums_[line][c];
      }
    }
  }

 private:
  // Lets two numbers move as one.
  CAIRN_KERNEL static double* aligned(double* strip) {
    return static_cast<double*>(__builtin_assume_aligned(strip, whole ? 2 * sizeof(double) : sizeof(double)));
  }

  CAIRN_KERNEL void add_outer_product(Strips left, int inner, double* strip) {
    double x[most_columns];
    CAIRN_UNROLL
    for (int c = 0; c < most_columns; ++c) x[c] = whole || c < columns_ ? aligned(strip)[c] : 0;
    CAIRN_UNROLL
    for (int line = 0; line < Tile::most_rows; ++line) {
      const double value = whole || line < lines_ ? left[line][inner] : 0;
      CAIRN_UNROLL
      for (int c = 0; c < most_columns; ++c) sums_[line][c] += value * x[c];
    }
  }

  int lines_, first_, columns_;
  double sums_[Tile::most_rows][most_columns] = {};
};

// Where a block's strips lie in an array. There is no block if they have no length.
struct BlockPlace {
  Index first, row_length;
};

// Sets the tile to the sum over its node's blocks of A_IJ X_J. The X_J are as wide as the tile and lie in `x`, and
// `find(nodes, places)` says where, for a batch of nodes J.
template <bool whole, class Find>
CAIRN_KERNEL void add_up(const Tile& tile, const BlockLayout& a, double* x, const Find& find) {
  const Range blocks = a.outline.entries(tile.node);
  for (const int first_column : Range{0, tile.width, TileSums<whole>::most_columns}) {
    TileSums<whole> sums(tile, first_column);
    CAIRN_NO_UNROLL
    for (const Index first : Range{blocks.first, blocks.last, search_batch}) {
      Index nodes[search_batch];
      BlockPlace places[search_batch];
      CAIRN_UNROLL
      for (int b = 0; b < search_batch; ++b) nodes[b] = a.outline.columns[smaller(first + b, blocks.last - 1)];
      find(nodes, places);
      CAIRN_UNROLL
      for (int b = 0; b < search_batch; ++b) {
        if (first + b >= blocks.last || places[b].row_length == 0) continue;
        sums.add_product(a.strips(blocks, first + b, tile.first_line), {x + places[b].first, places[b].row_length},
                         a.width);
      }
    }
    sums.store(tile.strips);
  }
}

// For the product of `a` and blocks of `width` columns.
inline bool has_whole_tiles(const BlockLayout& a, int width) {
  using Sums = TileSums<true>;
  return a.height % Tile::most_rows == 0 && a.width % Sums::depth == 0 && width % Sums::most_columns == 0;
}

}  // namespace cairn
