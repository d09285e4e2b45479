// A tile is a few rows of one full block. A thread adds it up in its registers, with no table.
#pragma once

#include "sparse/csr.hpp"

namespace cairn {

struct Tile {
  // More rows would share more reads, but leave a GPU too few threads to hide their latency.
  static constexpr int most_rows = 3;

  Index node;
  Index block;  // its column in the outline
  Range rows;
  int width;
  double* values;
  Index row_length;  // of the matrix

  CAIRN_KERNEL double* strip(int line) const { return values + static_cast<Count>(line) * row_length; }
};

// Goes through some rows together, by ascending column.
class MergedRows {
 public:
  static constexpr Index no_column = INT32_MAX;

  // A row for which `counts` is false is taken as empty.
  template <class Counts>
  CAIRN_KERNEL MergedRows(const CsrView& matrix, Range rows, const Counts& counts) : matrix_(matrix) {
    CAIRN_UNROLL
    for (int line = 0; line < Tile::most_rows; ++line) {
      const Index row = rows.first + line;
      rest_[line] = row < rows.last && counts(row) ? matrix.entries(row) : Range{0, 0};
      look_ahead(line);
    }
  }

  CAIRN_KERNEL Index next_column() const {
    Index least = no_column;
    CAIRN_UNROLL
    for (const Index column : columns_) least = smaller(least, column);
    return least;
  }

  // A row's entry in the next column, or 0.
  CAIRN_KERNEL double value(int line, Index column) const {
    return columns_[line] == column ? matrix_.values[rest_[line].first] : 0;
  }

  CAIRN_KERNEL void pass(Index column) {
    CAIRN_UNROLL
    for (int line = 0; line < Tile::most_rows; ++line) {
      if (columns_[line] != column) continue;
      ++rest_[line].first;
      look_ahead(line);
    }
  }

 private:
  CAIRN_KERNEL void look_ahead(int line) {
    columns_[line] = rest_[line].size() > 0 ? matrix_.columns[rest_[line].first] : no_column;
  }

  CsrView matrix_;
  Range rest_[Tile::most_rows];
  Index columns_[Tile::most_rows];
};

// Sets each strip of the tile to the sum over its row's entries of a_ij times a strip x_j. The Source says which rows
// it `counts`. It finds, once for each node, `place(node)`, which is negative if the node adds nothing, and then gives
// `strip(j, place)`.
template <class Source>
CAIRN_KERNEL void add_up(const Tile& tile, const CsrView& a, int node_size, const Source& source) {
  constexpr int registers = 6;
  for (int first = 0; first < tile.width; first += registers) {
    double sums[Tile::most_rows][registers] = {};
    MergedRows rows(a, tile.rows, [&](Index row) { return source.counts(row); });
    Index node_end = 0;
    Index place = -1;
    for (Index column; (column = rows.next_column()) != MergedRows::no_column; rows.pass(column)) {
      if (column >= node_end) {
        const Index node = column / node_size;
        node_end = (node + 1) * node_size;
        place = source.place(node);
      }
      if (place < 0) continue;
      const double* const strip = source.strip(column, place) + first;
      double x[registers];
      CAIRN_UNROLL
      for (int c = 0; c < registers; ++c) x[c] = first + c < tile.width ? strip[c] : 0;
      CAIRN_UNROLL
      for (int line = 0; line < Tile::most_rows; ++line) {
        const double value = rows.value(line, column);
        CAIRN_UNROLL
        for (int c = 0; c < registers; ++c) sums[line][c] += value * x[c];
      }
    }
    CAIRN_UNROLL
    for (int line = 0; line < Tile::most_rows; ++line) {
      CAIRN_UNROLL
      for (int c = 0; c < registers; ++c) {
        if (line < tile.rows.size() && first + c < tile.width) tile.strip(line)[first + c] = sums[line][c];
      }
    }
  }
}

}  // namespace cairn
