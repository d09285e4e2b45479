// Adds up a tile of a product of blocks, with no table. A GPU spends its time here waiting for memory, so the code
// keeps to few registers, which lets many threads wait at once, and sends for the blocks of a batch together.
#pragma once

#include "amg/setup/aggregation/block_layout.hpp"
#include "device/prefetch.hpp"

namespace cairn {

using TileWidths = Lanes<1, 4, 32>;

constexpr int block_batch = CAIRN_GPU_COMPILER ? 4 : 1;

// A search for `key` among so many ascending keys.
struct Search {
  Index key, first, count;
};

// Leaves each with the count 1 at its key, or 0.
CAIRN_KERNEL void search_together(const Index* keys, Search (&searches)[block_batch]) {
  Index most = 0;
  CAIRN_UNROLL
  for (const Search& search : searches) most = larger(most, search.count);
  for (; most > 1; most -= most / 2) {
    CAIRN_UNROLL
    for (Search& search : searches) {
      const Index half = search.count / 2;
      if (half > 0 && keys[search.first + half] <= search.key) search.first += half;
      search.count -= half;
    }
  }
  CAIRN_UNROLL
  for (Search& search : searches) search.count = search.count > 0 && keys[search.first] == search.key ? 1 : 0;
}

// The sums for up to six columns of a tile. They are `whole` if the tile has all its rows and columns, as in
// three-dimensional elasticity. Then no load needs a test.
template <bool whole>
struct TileSums {
  static constexpr int most_columns = 6;

  double at[Tile::most_rows][most_columns] = {};

  // Calls visit(line, column) for those that lie in the tile, which has so many columns left.
  template <class Visit>
  CAIRN_ANYWHERE static void for_each(int lines, int columns, const Visit& visit) {
    CAIRN_UNROLL
    for (int line = 0; line < Tile::most_rows; ++line) {
      CAIRN_UNROLL
      for (int c = 0; c < most_columns; ++c) {
        if (whole || (line < lines && c < columns)) visit(line, c);
      }
    }
  }

  CAIRN_ANYWHERE void merge(const TileSums& other) {
    for_each(Tile::most_rows, most_columns, [&](int line, int c) { at[line][c] += other.at[line][c]; });
  }

  // Lets two numbers move as one.
  CAIRN_KERNEL static double* aligned(double* strip) {
    return static_cast<double*>(__builtin_assume_aligned(strip, whole ? 2 * sizeof(double) : sizeof(double)));
  }
};

// Where a block's strips lie in an array. There is no block if they have no length.
struct BlockPlace {
  Index first, row_length;
};

// Collective. Sets the tile to the sum of A_IJ X_J over some `blocks` of its row of A, or `adds` that sum to it. The
// X_J are as wide as the tile and lie in `x`, and `find(nodes, places)` says where, for a batch of J.
template <bool whole, class Group, class Find>
CAIRN_KERNEL void add_up(Group lanes, const Tile& tile, const BlockLayout& a, Range blocks, bool adds, double* x,
                         const Find& find) {
  using Sums = TileSums<whole>;
  if (adds && blocks.size() == 0) return;
  const Strips left = a.strips(a.outline.entries(tile.node), blocks.first, tile.first_line);
  for (const int first_column : Range{0, whole ? Sums::most_columns : tile.width, Sums::most_columns}) {
    const int columns = tile.width - first_column;
    Sums sums;
    CAIRN_NO_UNROLL
    for (const Index first : Range{lanes.rank() * block_batch, blocks.size(), lanes.size() * block_batch}) {
      const Index end = smaller(first + block_batch, blocks.size());
      Index nodes[block_batch];
      BlockPlace places[block_batch];
      CAIRN_UNROLL
      for (int b = 0; b < block_batch; ++b) nodes[b] = a.outline.columns[blocks.first + smaller(first + b, end - 1)];
      Sums::for_each(tile.lines, columns, [&](int line, int c) {
        if (c == 0) prefetch(left.values + (line * left.row_length + end * a.width - 1));
      });
      find(nodes, places);
      CAIRN_UNROLL
      for (const BlockPlace& place : places) {
        if (place.row_length == 0) continue;
        for (int k = 0; k < a.width; ++k) prefetch(x + (place.first + k * place.row_length + tile.width / 2));
      }
      CAIRN_UNROLL
      for (int b = 0; b < block_batch; ++b) {
        if (first + b >= end || places[b].row_length == 0) continue;
        const double* const factors = left.values + (first + b) * a.width;
        CAIRN_NO_UNROLL
        for (int k = 0; k < a.width; ++k) {
          const double* const strip = Sums::aligned(x + (places[b].first + k * places[b].row_length + first_column));
          Sums::for_each(tile.lines, columns,
                         [&](int line, int c) { sums.at[line][c] += factors[line * left.row_length + k] * strip[c]; });
        }
      }
    }
    sums = lanes.sum(sums);
    if (!lanes.leader()) continue;
    const auto stored = [&](int line) { return Sums::aligned(tile.strips[line] + first_column); };
    if (adds) Sums::for_each(tile.lines, columns, [&](int line, int c) { sums.at[line][c] += stored(line)[c]; });
    Sums::for_each(tile.lines, columns, [&](int line, int c) { stored(line)[c] = sums.at[line][c]; });
  }
}

}  // namespace cairn
