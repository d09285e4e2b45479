// Smoothed aggregation. On each aggregate J the near-null space is factored, B = Q_J C_J with orthogonal columns in Q_J
// and a triangular C_J, which is the next level's B. The tentative interpolation is B C_J^-1 there, and
//
//   P = (I - w D^-1 A) * tentative,  with D the rows' magnitudes.
//
// A row gets blocks only for the aggregates of its strong neighbours. A neighbour in any other counts for the row's own
// aggregate, which for a constant is the usual lumping, and for any B keeps  P C = (I - w D^-1 A) B.
#pragma once

#include "amg/setup/aggregation/tile.hpp"
#include "amg/setup/grid_kernels.hpp"

namespace cairn {

// The weights scale the diagonal to 1. Identity and penalty rows are left to the smoother, and so are very long ones,
// around which everything would be one aggregate: their weights and their rows of B become 0.
struct WeighUnknowns {
  CsrView a;
  RowFactsView facts;
  double longest;
  int vectors;
  const double* given;
  double *weights, *b;

  CAIRN_KERNEL void operator()(Index row) const {
    const RowFacts own = facts[row];
    const bool left_out = own.diagonal == 0 || own.is_inert() || a.entries(row).size() > longest;
    weights[row] = left_out ? 0 : 1 / sqrt(fabs(own.diagonal));
    const Count first = static_cast<Count>(row) * vectors;
    for (Count k = first; k < first + vectors; ++k) b[k] = left_out ? 0 : given[k];
  }
};

// For each block, the sum of (w_i a_ij w_j)^2.
struct WeighBlocks {
  using Widths = Lanes<1, 8, 32>;
  // No scaled entry of a definite matrix is over 1.
  static constexpr double largest_entry = 1e3;

  BlockLayout a;
  const double* weights;
  double* norms;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index node) const {
    const Range blocks = a.outline.entries(node);
    for (const Index entry : lanes.share(blocks)) {
      const Strips block = a.strips(blocks, entry);
      const double* const column_weights = weights + a.outline.columns[entry] * a.width;
      double sum = 0;
      for (int line = 0; line < a.height; ++line) {
        const double weight = weights[node * a.height + line];
        for (int c = 0; c < a.width; ++c) {
          const double scaled = smaller(fabs(weight * block[line][c] * column_weights[c]), double{largest_entry});
          sum += scaled * scaled;
        }
      }
      norms[entry] = sum;
    }
  }
};

// Modified Gram-Schmidt, with each column of Q scaled to the largest entry 1. A vector that depends on those before it
// gets a row of zeros in C, and so a column of zeros in P.
struct FactorAggregates {
  using Widths = Lanes<1, 8, 32>;
  static constexpr double dependent = 1e-6;

  CsrView members;  // compact
  int rows_per_node, vectors;
  const double* b;
  double *q, *factors;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index aggregate) const {
    const Range nodes = members.entries(aggregate);
    const Count rows = static_cast<Count>(nodes.size()) * rows_per_node;
    const Range own = lanes.share({0, static_cast<Index>(rows)});
    double* const columns = q + static_cast<Count>(nodes.first) * rows_per_node * vectors;
    double* const factor = factors + static_cast<Count>(aggregate) * vectors * vectors;
    for (int c = 0; c < vectors; ++c) {
      double* const column = columns + c * rows;
      for (const Index i : own) {
        const Index row = members.columns[nodes.first + i / rows_per_node] * rows_per_node + i % rows_per_node;
        column[i] = b[static_cast<Count>(row) * vectors + c];
      }
      const double before = largest(lanes, own, column);
      for (int other = 0; other < vectors; ++other) {
        const double part = other < c ? take_out(lanes, own, columns + other * rows, column) : 0;
        if (lanes.leader()) factor[other * vectors + c] = part;
      }
      const double after = largest(lanes, own, column);
      const bool counts = after > dependent * before;
      for (const Index i : own) column[i] = counts ? column[i] / after : 0;
      if (lanes.leader() && counts) factor[c * vectors + c] = after;
    }
  }

 private:
  template <class Group>
  CAIRN_KERNEL static double largest(Group lanes, Range own, const double* column) {
    double found = 0;
    for (const Index i : own) found = larger(found, fabs(column[i]));
    return lanes.max(found);
  }

  // Returns how much of `direction` the column held.
  template <class Group>
  CAIRN_KERNEL static double take_out(Group lanes, Range own, const double* direction, double* column) {
    double product = 0;
    double square = 0;
    for (const Index i : own) {
      product += direction[i] * column[i];
      square += direction[i] * direction[i];
    }
    product = lanes.sum(product);
    square = lanes.sum(square);
    const double part = square == 0 ? 0 : product / square;
    for (const Index i : own) column[i] -= part * direction[i];
    return part;
  }
};

// Sets each block of P to the part of A B that counts for its aggregate.
template <bool whole>
struct MultiplyTentative {
  using Widths = TileWidths;
  BlockLayout a, p;
  const Index* aggregate_of;
  double* b;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index item) const {
    const Tile tile = p.tile(item);
    const bool own = aggregate_of[tile.node] == tile.block;
    const Range blocks = p.outline.entries(tile.node);
    add_up<whole>(lanes, tile, a, a.outline.entries(tile.node), false, b, [&](const auto& nodes, auto& places) {
      Search searches[block_batch];
      CAIRN_UNROLL
      for (int k = 0; k < block_batch; ++k) {
        const Index aggregate = aggregate_of[nodes[k]];
        searches[k] = {aggregate, blocks.first, own && aggregate != tile.block ? blocks.size() : 0};
      }
      search_together(p.outline.columns, searches);
      CAIRN_UNROLL
      for (int k = 0; k < block_batch; ++k) {
        const bool counts = searches[k].key == tile.block || (own && searches[k].count == 0);
        places[k] = {nodes[k] * p.height * p.width, counts ? p.width : 0};
      }
    });
  }
};

// For each row. Turns each strip of A B into one of (B - w D^-1 A B) C^-1.
struct SmoothTentative {
  using Widths = Lanes<1, 4>;
  RowFactsView facts;
  double damping;
  const Index* aggregate_of;
  const double *weights, *b, *factors;
  BlockLayout p;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const int vectors = p.width;
    const Index node = row / p.height;
    const Range blocks = p.outline.entries(node);
    const bool left_out = weights[row] == 0;
    const double step = left_out ? 0 : damping * facts[row].sign() / facts.magnitudes[row];
    for (const Index entry : lanes.share(blocks)) {
      const Index aggregate = p.outline.columns[entry];
      const bool own = aggregate == aggregate_of[node];
      const double* const factor = factors + static_cast<Count>(aggregate) * vectors * vectors;
      double* const strip = p.strips(blocks, entry)[row - node * p.height];
      for (int c = 0; c < vectors; ++c) {
        double rest = (own ? b[static_cast<Count>(row) * vectors + c] : 0) - step * strip[c];
        for (int other = 0; other < c; ++other) rest -= strip[other] * factor[other * vectors + c];
        const double pivot = factor[c * vectors + c];
        strip[c] = left_out || pivot == 0 ? 0 : rest / pivot;
      }
    }
  }
};

// A column of zeros in P leaves a coarse row and column of zeros, which no smoother could divide by.
struct FillZeroDiagonals {
  CsrView a;
  double filling;

  CAIRN_KERNEL void operator()(Index row) const {
    const Index k = place_in_row(a, row, row);
    if (k >= 0 && a.values[k] == 0) a.values[k] = filling;
  }
};

}  // namespace cairn
