// Matrices of full blocks, held as CSR. Their outline has an entry for each block, and a strip is one row of a block.
// Once the outline of a product is known, a thread adds up each strip in its registers, with no table.
#pragma once

#include "amg/setup/pattern_kernels.hpp"

namespace cairn {

struct Strip {
  Index node, row;
  Index block;  // its column in the outline
};

// Numbers the strips in the order of a compact CSR matrix, so that strip s starts at entry s * width.
struct StripLayout {
  CsrView outline;  // compact
  Index nodes;
  int height, width;

  CAIRN_KERNEL Strip operator[](Index strip) const {
    const Index node = first_not_below(outline.ends, {0, nodes}, strip / height + 1);
    const Range blocks = outline.entries(node);
    const Index within = strip - blocks.first * height;
    return {node, node * height + within / blocks.size(), outline.columns[blocks.first + within % blocks.size()]};
  }
};

// For the rows and one more.
struct PlaceRows {
  StripLayout layout;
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
  StripLayout layout;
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
      outline.values[k] = 1;
    }
  }
};

// sums = the sum over a row's entries of a_ij times a strip x_j of `width` numbers. The Source finds, once for each
// node, `place(node)`, which is negative if the node adds nothing, and then gives `strip(j, place)`.
template <class Source>
CAIRN_KERNEL void add_strips(const CsrView& a, Index row, int node_size, const Source& source, int width,
                             double* sums) {
  constexpr int registers = 6;
  for (int first = 0; first < width; first += registers) {
    double part[registers] = {};
    Index node_end = 0;
    Index place = -1;
    for_each_entry(a, a.entries(row), [&](Index column, double value) {
      if (column >= node_end) {
        const Index node = column / node_size;
        node_end = (node + 1) * node_size;
        place = source.place(node);
      }
      if (place < 0) return;
      const double* const strip = source.strip(column, place) + first;
      CAIRN_UNROLL
      for (int c = 0; c < registers; ++c) {
        if (first + c < width) part[c] += value * strip[c];
      }
    });
    CAIRN_UNROLL
    for (int c = 0; c < registers; ++c) {
      if (first + c < width) sums[first + c] = part[c];
    }
  }
}

// Any matrix times one of full blocks, whose columns it never reads.
struct MultiplyBlocks {
  CsrView left;
  int node_size;  // of the left columns and the right rows
  CsrView right_outline, right;
  StripLayout layout;
  double* values;

  CAIRN_KERNEL void operator()(Index item) const {
    const Strip strip = layout[item];
    add_strips(left, strip.row, node_size, Column{right_outline, right, strip.block, layout.width}, layout.width,
               values + static_cast<Count>(item) * layout.width);
  }

 private:
  struct Column {
    CsrView outline, matrix;
    Index block;
    int width;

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
