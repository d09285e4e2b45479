#pragma once

#include "amg/solve/coarse/dense_kernels.hpp"
#include "amg/solve/smoothers/block_diagonal.hpp"
#include "device/launch.hpp"

namespace cairn {

// Each diagonal block is inverted as the coarsest matrix is, so it may be singular.
template <class Real>
struct InvertBlocks {
  using Widths = Lanes<1, 32>;
  static constexpr bool uses_scratch = true;
  CsrView a;
  double scale;
  BlockDiagonal<Real> inverse;

  static Shape shape(int size) {
    return {size <= 6 ? 1 : 32, InvertDense::scratch_bytes(size) + sizeof(double) * size * size};
  }

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index number) const {
    const Range rows = inverse.rows_of(number);
    const Index size = rows.size();
    auto* const block = reinterpret_cast<double*>(lanes.scratch() + InvertDense::scratch_bytes(size));
    for (const Index i : lanes.share({0, size})) {
      for (const Index j : Range{0, size}) block[i * size + j] = 0;
      const Range entries = a.entries(rows.first + i);
      for (Index k = first_not_below(a.columns, entries, rows.first); k < entries.last; ++k) {
        if (a.columns[k] >= rows.last) break;
        block[i * size + a.columns[k] - rows.first] = a.values[k];
      }
    }
    lanes.sync();
    InvertDense{{block, size, scale}, block}(lanes, 0);
    lanes.sync();
    for (const Index i : lanes.share({0, size})) {
      for (const Index j : Range{0, size}) inverse.at(rows.first + i, j) = static_cast<Real>(block[i * size + j]);
    }
  }
};

// x += weight M residual.
template <class Real>
struct AddBlockProduct {
  BlockDiagonal<Real> m;
  Real weight;
  const Real* residual;
  Real* x;

  CAIRN_KERNEL void operator()(Index row) const { x[row] += weight * m.product(row, residual); }
};

}  // namespace cairn
