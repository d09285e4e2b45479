// The Lanczos process on D^-1 A in the inner product of |D|. The vectors are not normalised, so that a step needs no
// pass of its own for that: v_k has the squared norm norms[k], and products[k] is <v_k, D^-1 A v_k>.
#pragma once

#include "amg/solve/cycle_kernels.hpp"

namespace cairn {

template <class Real>
CAIRN_KERNEL double weighted_square(Real value, Real inverse_diagonal) {
  return inverse_diagonal == 0 ? 0 : value * (value / fabs(inverse_diagonal));
}

template <class Real>
struct StartLanczos {
  using Total = double;
  const Real* inverse_diagonal;
  GlobalIndex first_row;
  Real* v;

  CAIRN_KERNEL double operator()(Index row) const {
    v[row] = static_cast<Real>(noise(first_row + row)) * sqrt(fabs(inverse_diagonal[row]));
    return weighted_square(v[row], inverse_diagonal[row]);
  }
};

template <class Real>
struct LanczosProduct {
  using Widths = SlicedWidths;
  using Total = double;
  LevelMatrixView<Real> a;
  const Real *inverse_diagonal, *v;
  Real* w;

  SlicedOperands<Real, Couplings> operands() const { return {a.couplings, v}; }

  template <class Group>
  CAIRN_KERNEL double operator()(Group lanes, Index row) const {
    const Real own = v[row];
    const Real inverse = inverse_diagonal[row];
    const Real product = a.product(lanes, row, v, own);
    if (!lanes.leader()) return 0;
    w[row] = inverse * product;
    return inverse < 0 ? -own * product : own * product;
  }
};

// Overwrites v_(k-1) with v_(k+1).
template <class Real>
struct LanczosStep {
  using Total = double;
  const Real *inverse_diagonal, *v, *w;
  Real* other;
  const double *norms, *products;
  int step;

  CAIRN_KERNEL double operator()(Index row) const {
    const auto norm = static_cast<Real>(norms[step]);
    Real next = 0;
    if (norm > 0) {
      next = (w[row] - static_cast<Real>(products[step]) / norm * v[row]) / sqrt(norm);
      if (step > 0) next -= sqrt(norm / static_cast<Real>(norms[step - 1])) * other[row];
    }
    other[row] = next;
    return weighted_square(next, inverse_diagonal[row]);
  }
};

}  // namespace cairn
