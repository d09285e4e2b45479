// Products with a block matrix. An item is one number of the result.
#pragma once

#include "sparse/block_csr.hpp"

namespace cairn {

struct ScaledResult {
  double alpha, beta;
  double* y;

  CAIRN_KERNEL void set(Index i, double product) const { y[i] = alpha * product + (beta == 0 ? 0 : beta * y[i]); }
};

struct MultiplyBlockRows {
  using Widths = Lanes<1, 4, 32>;
  BlockView<double> a;
  const double* x;
  ScaledResult result;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index item) const {
    const Index row = a.row_of(item);
    const double product = lanes.sum(a.dot(lanes.share(a.entries(row)), item - row * a.shape.height, x));
    if (lanes.leader()) result.set(item, product);
  }
};

struct ListBlocks {
  BlockView<double> a;
  std::uint64_t* columns;
  Index *entries, *rows;

  CAIRN_KERNEL void operator()(Index row) const {
    for (const Index k : a.entries(row)) {
      columns[k] = a.columns[k];
      entries[k] = k;
      rows[k] = row;
    }
  }
};

struct FindColumnStarts {
  const std::uint64_t* sorted_columns;
  Index count;
  Index* offsets;

  CAIRN_KERNEL void operator()(Index column) const {
    offsets[column] = first_not_below(sorted_columns, {0, count}, static_cast<std::uint64_t>(column));
  }
};

struct MultiplyTransposedBlocks {
  using Widths = Lanes<1, 4, 32>;
  BlockView<double> a;
  const Index *offsets, *entries, *rows;
  const double* x;
  ScaledResult result;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index item) const {
    const auto [height, width] = a.shape;
    const Index column = item / width;
    double product = 0;
    for (const Index k : lanes.share({offsets[column], offsets[column + 1]})) {
      const double* const values = a.block(entries[k]) + (item - column * width);
      const double* const part = x + rows[entries[k]] * height;
      for (int i = 0; i < height; ++i) product += values[i * width] * part[i];
    }
    product = lanes.sum(product);
    if (lanes.leader()) result.set(item, product);
  }
};

}  // namespace cairn
