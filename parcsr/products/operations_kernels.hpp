#pragma once

#include "device/atomic.hpp"
#include "sparse/any_csr.hpp"

namespace cairn {

// Pieces of rows, each bound for the row that `targets` names, or for its own number if there are no targets.
struct RowPieces {
  AnyCsrView pieces;
  const Index* targets;

  CAIRN_KERNEL Index target(Index piece) const { return targets == nullptr ? piece : targets[piece]; }
};

struct CountPieces {
  RowPieces from;
  Index* lengths;

  CAIRN_KERNEL void operator()(Index piece) const {
    atomic_add(lengths + from.target(piece), from.pieces.entries(piece).size());
  }
};

struct AppendPieces {
  RowPieces from;
  Index* cursors;
  AnyCsrView to;

  CAIRN_KERNEL void operator()(Index piece) const {
    const Range entries = from.pieces.entries(piece);
    const Index shift = atomic_add(cursors + from.target(piece), entries.size()) - entries.first;
    for (const Index k : entries) to.set(k + shift, from.pieces.columns[k], from.pieces.values[k]);
  }
};

// This lane's part of a row times x. The loads of a batch go out together.
template <class Group, class Real>
CAIRN_KERNEL double partial_product(Group lanes, const CsrView& matrix, Index row, const Real* x) {
  constexpr int batch = Group::concurrent ? 5 : 1;
  const Range entries = lanes.share(matrix.entries(row));
  double sum = 0;
  for (Index first = entries.first; first < entries.last; first += batch * lanes.size()) {
    Index columns[batch];
    double values[batch];
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) {
      const Index k = first + b * lanes.size();
      columns[b] = k < entries.last ? matrix.columns[k] : -1;
      values[b] = k < entries.last ? matrix.values[k] : 0;
    }
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) sum += values[b] * (columns[b] < 0 ? 0 : x[columns[b]]);
  }
  return sum;
}

// y = A x.
struct MultiplyVector {
  using Widths = Lanes<2, 4, 8, 16, 32>;
  CsrView diag, offd;
  const double* x;
  const double* ghosts;  // null if there are none
  double* y;

  template <class Group>
  CAIRN_KERNEL double operator()(Group lanes, Index row) const {
    double sum = partial_product(lanes, diag, row, x);
    if (ghosts != nullptr) sum += partial_product(lanes, offd, row, ghosts);
    sum = lanes.sum(sum);
    if (lanes.leader()) y[row] = sum;
    return sum;
  }
};

// y = A x, with the total x . y.
struct MultiplyAndDot {
  using Widths = MultiplyVector::Widths;
  using Total = double;
  MultiplyVector product;

  template <class Group>
  CAIRN_KERNEL double operator()(Group lanes, Index row) const {
    const double own = lanes.leader() ? product.x[row] : 0;
    return own * product(lanes, row);
  }
};

}  // namespace cairn

#ifdef CAIRN_TARGET_HOST
#include "parcsr/products/host/multiply.hpp"
#endif
