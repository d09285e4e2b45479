// A matrix of full blocks, held as compact CSR. Its outline has an entry for each block, and a strip is one row of a
// block.
#pragma once

#include "amg/setup/pattern_kernels.hpp"

namespace cairn {

// Consecutive strips of one block.
struct Strips {
  double* values = nullptr;
  Index row_length = 0;  // of the matrix

  CAIRN_KERNEL double* operator[](int line) const { return values + static_cast<Count>(line) * row_length; }
};

// A few rows of one block, which a thread adds up in its registers.
struct Tile {
  // More rows would share more reads, but leave a GPU too few threads to hide their latency.
  static constexpr int most_rows = 3;

  Index node;
  Index block;  // its column in the outline
  int first_line, lines, width;
  Strips strips;
};

struct BlockLayout {
  CsrView outline;  // compact
  Index nodes;
  int height, width;
  double* values;
  // `values` has only the rows of these nodes, which start at this entry of the outline.
  Range held = {0, nodes};
  Index first_entry = 0;
  bool mirrored = false;  // a product leaves out the blocks below the diagonal, for MirrorBlocks

  CAIRN_ANYWHERE int tiles_per_block() const { return divide_up(height, int{Tile::most_rows}); }

  // The block at `entry` of the outline, whose row has `blocks`, from `line` on.
  CAIRN_KERNEL Strips strips(Range blocks, Index entry, int line = 0) const {
    const Index before = (blocks.first - first_entry) * height + line * blocks.size() + (entry - blocks.first);
    return {values + before * width, blocks.size() * width};
  }

  // Its values are null if there is no such block.
  CAIRN_KERNEL Strips find(Index node, Index block) const {
    const Index entry = place_in_row(outline, node, block);
    return entry < 0 ? Strips{} : strips(outline.entries(node), entry);
  }

  // The blocks of a node's row that multiply the rows which `right` holds.
  CAIRN_KERNEL Range blocks_towards(Index node, const BlockLayout& right) const {
    const Range row = outline.entries(node);
    return {right.held.first > 0 ? first_not_below(outline.columns, row, right.held.first) : row.first,
            right.held.last < right.nodes ? first_not_below(outline.columns, row, right.held.last) : row.last};
  }

  // Those of a node's row that a product is to fill.
  CAIRN_KERNEL Range blocks_to_fill(Index node) const {
    const Range row = outline.entries(node);
    return {mirrored ? first_not_below(outline.columns, row, node) : row.first, row.last};
  }

  // The held tiles are counted in the order of their first values.
  CAIRN_KERNEL Tile tile(Index item) const {
    const Index number = item + first_entry * tiles_per_block();
    const Index node = first_not_below(outline.ends, held, number / tiles_per_block() + 1);
    const Range blocks = outline.entries(node);
    const Index within = number - blocks.first * tiles_per_block();
    const int line = within / blocks.size() * Tile::most_rows;
    const Index entry = blocks.first + within % blocks.size();
    const int lines = smaller(int{Tile::most_rows}, height - line);
    return {node, outline.columns[entry], line, lines, width, strips(blocks, entry, line)};
  }
};

}  // namespace cairn
