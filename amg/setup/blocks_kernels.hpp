// Matrices of full blocks, held as compact CSR. Their outline has an entry for each block, and a strip is one row of a
// block.
#pragma once

#include "amg/setup/pattern_kernels.hpp"
#include "amg/setup/tile.hpp"

namespace cairn {

struct BlockLayout {
  CsrView outline;  // compact
  Index nodes;
  int height, width;
  double* values;

  CAIRN_ANYWHERE int tiles_per_block() const { return divide_up(height, int{Tile::most_rows}); }

  // Tiles are numbered in the order of their first values.
  CAIRN_KERNEL Tile tile(Index number) const {
    const Index node = first_not_below(outline.ends, {0, nodes}, number / tiles_per_block() + 1);
    const Range blocks = outline.entries(node);
    const Index within = number - blocks.first * tiles_per_block();
    const Index line = within / blocks.size() * Tile::most_rows;
    const Index place = within % blocks.size();
    const Range rows{node * height + line, node * height + smaller(line + Tile::most_rows, height)};
    const Index first_value = (blocks.first * height + line * blocks.size() + place) * width;
    return {node, outline.columns[blocks.first + place], rows, width, values + first_value, blocks.size() * width};
  }
};

// For the rows and one more.
struct PlaceRows {
  BlockLayout layout;
  Index* offsets;

  CAIRN_KERNEL void operator()(Index row) const {
    const Index node = row / layout.height;
    const Index line = row % layout.height;
    const Index strips_before = line == 0 ? 0 : line * layout.outline.entries(node).size();
    offsets[row] = (layout.outline.starts[node] * layout.height + strips_before) * layout.width;
  }
};

struct NameColumns {
  using Widths = Lanes<8, 32>;
  BlockLayout layout;
  CsrView matrix;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = matrix.entries(row);
    const Index* const blocks = layout.outline.columns + layout.outline.starts[row / layout.height];
    for (const Index k : lanes.share({0, entries.size()})) {
      matrix.columns[entries.first + k] = blocks[k / layout.width] * layout.width + k % layout.width;
    }
  }
};

struct MeasureOutline {
  CsrView matrix;
  int height, width;
  Index* lengths;

  CAIRN_KERNEL void operator()(Index node) const { lengths[node] = matrix.entries(node * height).size() / width; }
};

// The value of each block is its place in its row.
struct TraceOutline {
  using Widths = Lanes<1, 32>;
  CsrView matrix;
  int height, width;
  CsrView outline;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index node) const {
    const Range blocks = outline.entries(node);
    const Index* const columns = matrix.columns + matrix.starts[node * height];
    for (const Index k : lanes.share(blocks)) {
      const Index place = (k - blocks.first) * width;
      outline.columns[k] = columns[place] / width;
      outline.values[k] = place;
    }
  }
};

// The layout's outline is the transpose of one from TraceOutline. A lane turns a strip into a column of its block.
struct TransposeBlocks {
  using Widths = Lanes<1, 8, 32>;
  CsrView matrix;
  BlockLayout layout;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index node) const {
    const Range blocks = layout.outline.entries(node);
    const Index length = blocks.size() * layout.width;
    double* const rows = layout.values + static_cast<Count>(blocks.first) * layout.height * layout.width;
    for (const Index k : lanes.share({0, length})) {
      const Index block = blocks.first + k / layout.width;
      const Index row = layout.outline.columns[block] * layout.width + k % layout.width;
      const double* const strip = matrix.values + matrix.starts[row] + static_cast<Index>(layout.outline.values[block]);
      for (int line = 0; line < layout.height; ++line) rows[line * length + k] = strip[line];
    }
  }
};

// Any matrix times one of full blocks, whose columns it never reads.
struct MultiplyBlocks {
  CsrView left;
  int node_size;  // of the left columns and the right rows
  CsrView right_outline, right;
  BlockLayout layout;

  CAIRN_KERNEL void operator()(Index item) const {
    const Tile tile = layout.tile(item);
    add_up(tile, left, node_size, Column{right_outline, right, tile.block, layout.width});
  }

 private:
  struct Column {
    CsrView outline, matrix;
    Index block;
    int width;

    CAIRN_KERNEL static bool counts(Index /*row*/) { return true; }
    CAIRN_KERNEL Index place(Index node) const {
      const Index k = place_in_row(outline, node, block);
      return k < 0 ? -1 : (k - outline.starts[node]) * width;
    }
    CAIRN_KERNEL const double* strip(Index row, Index place) const {
      return matrix.values + matrix.starts[row] + place;
    }
  };
};

// 1 for each row with entries, else 0.
struct WeighUsedRows {
  CsrView matrix;
  double* weights;

  CAIRN_KERNEL void operator()(Index row) const { weights[row] = matrix.entries(row).size() > 0 ? 1 : 0; }
};

}  // namespace cairn
