// The solves with ILU's factors. An item is a scalar row: the triangles have unit diagonal blocks, so the rows of a
// block do not wait for each other.
#pragma once

#include "sparse/block_csr.hpp"

namespace cairn {

// next = b - T x, and total += weight * next unless `total` is null. That is a Jacobi iteration, or, level by level
// and with next = x, the exact solve.
template <class Real>
struct Substitute {
  using Widths = Lanes<1, 4, 16>;
  BlockView<Real> triangle;
  const Index* rows;  // of the triangle's places; null for the natural order
  const Real* b;
  const Real* x;
  Real* next;
  Real weight;
  Real* total;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index item) const {
    const Index place = triangle.row_of(item);
    const int line = item - place * triangle.shape.height;
    const Index row = rows ? rows[place] * triangle.shape.height + line : item;
    const Range entries = lanes.share(triangle.entries(place));
    const Real given = lanes.leader() ? b[row] : 0;
    const Real value = given - lanes.sum(triangle.dot(entries, line, x));
    if (!lanes.leader()) return;
    next[row] = value;
    if (total) total[row] += weight * value;
  }
};

template <class Real>
struct DivideByPivots {
  const Real* inverses;
  int size;
  const Real* b;
  Real* x;

  CAIRN_KERNEL void operator()(Index row) const {
    const Real* const part = b + (size == 1 ? row : row - row % size);
    Real sum = 0;
    for (int j = 0; j < size; ++j) sum += inverses[static_cast<Count>(row) * size + j] * part[j];
    x[row] = sum;
  }
};

}  // namespace cairn
