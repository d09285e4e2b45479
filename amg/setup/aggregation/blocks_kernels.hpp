// Kernels that make, transpose and multiply matrices of full blocks.
#pragma once

#include "amg/setup/aggregation/tile.hpp"
#include "sparse/block_rows.hpp"

namespace cairn {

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

// For each row. Counts the faults, of which there are none if all blocks are full.
struct CountRaggedBlocks {
  using Widths = Lanes<1, 8, 32>;
  using Total = Count;
  CsrView matrix;
  int height, width;

  template <class Group>
  CAIRN_KERNEL Count operator()(Group lanes, Index row) const {
    const Range entries = matrix.entries(row);
    const Range top = matrix.entries(row - row % height);
    if (entries.size() != top.size() || entries.size() % width != 0) return 1;
    Count faults = 0;
    for (const Index block : lanes.share({0, entries.size() / width})) {
      const Index* const strip = matrix.columns + entries.first + block * width;
      const Index first = matrix.columns[top.first + block * width];
      faults += first % width != 0 || strip[0] != first || strip[width - 1] != first + width - 1 ? 1 : 0;
    }
    return faults;
  }
};

// For each row. The blocks start as zeros.
struct SpreadIntoBlocks {
  using Widths = Lanes<1, 8, 32>;
  CsrView matrix;
  BlockLayout layout;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    for_each_entry(lanes, matrix, row, [&](Index column, double value) {
      layout.find(row / layout.height, column / layout.width)[row % layout.height][column % layout.width] = value;
    });
  }
};

struct MeasureOutline {
  BlockRows matrix;
  int height, width;
  Index* lengths;

  CAIRN_KERNEL void operator()(Index node) const { lengths[node] = matrix.entries(node * height).size() / width; }
};

// The value of each block is its place in its row.
struct TraceOutline {
  using Widths = Lanes<1, 32>;
  BlockRows matrix;
  int height, width;
  CsrView outline;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index node) const {
    const Range blocks = outline.entries(node);
    const RowColumns columns = matrix.columns(node * height);
    for (const Index k : lanes.share(blocks)) {
      const Index place = (k - blocks.first) * width;
      outline.columns[k] = columns[place] / width;
      outline.values[k] = place;
    }
  }
};

// The layout's outline is the transpose of one from TraceOutline. A lane turns a strip into a column of its block.
struct TransposeBlocks {
  using Widths = Lanes<1, 8, 32, 256>;
  BlockRows matrix;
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

// Takes the terms of the rows that `right` holds. Those from its first row on come first, and later ones are added.
template <bool whole>
struct MultiplyBlocks {
  using Widths = TileWidths;
  BlockLayout left, right, product;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index item) const {
    const Tile tile = product.tile(item);
    if (product.mirrored && tile.block < tile.node) return;
    const Range inner = left.blocks_towards(tile.node, right);
    add_up<whole>(lanes, tile, left, inner, right.held.first > 0, right.values, [&](const auto& nodes, auto& places) {
      Search searches[block_batch];
      CAIRN_UNROLL
      for (int b = 0; b < block_batch; ++b) {
        const Range blocks = right.outline.entries(nodes[b]);
        searches[b] = {tile.block, blocks.first, blocks.size()};
        places[b] = {blocks.first * (right.height - 1) - right.first_entry * right.height, blocks.size() * right.width};
      }
      search_together(right.outline.columns, searches);
      CAIRN_UNROLL
      for (int b = 0; b < block_batch; ++b) {
        places[b] = {(places[b].first + searches[b].first) * right.width, searches[b].count * places[b].row_length};
      }
    });
  }
};

// Fills each block below the diagonal with the transpose of the one above, or with zeros if there is none.
struct MirrorBlocks {
  using Widths = Lanes<32>;
  BlockLayout layout;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index node) const {
    const Range blocks = layout.outline.entries(node);
    const Strips row = layout.strips(blocks, blocks.first);
    for (const Index k : lanes.share({0, (layout.blocks_to_fill(node).first - blocks.first) * layout.width})) {
      const Strips image = layout.find(layout.outline.columns[blocks.first + k / layout.width], node);
      for (int line = 0; line < layout.height; ++line)
        row[line][k] = image.values == nullptr ? 0 : image[k % layout.width][line];
    }
  }
};

// Ends each row of A's outline at its start if P has no blocks there.
struct EndUnrestrictedRows {
  CsrView a, p;
  Index* ends;

  CAIRN_KERNEL void operator()(Index node) const {
    ends[node] = p.entries(node).size() > 0 ? a.ends[node] : a.starts[node];
  }
};

}  // namespace cairn
