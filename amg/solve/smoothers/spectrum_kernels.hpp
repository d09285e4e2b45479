// The Lanczos process on A M in the inner product of M, each row with the sign of its diagonal. The vectors are not
// normalised, so that a step needs no pass of its own for that.
#pragma once

#include <cfloat>

#include "amg/solve/cycle_kernels.hpp"
#include "amg/solve/smoothers/block_diagonal.hpp"

namespace cairn {

// With z_k = M v_k. They lie side by side, so that the ranks add up both at once.
struct LanczosSums {
  double norm;     // <v_k, z_k>
  double product;  // <z_k, A z_k>
};

template <class Real>
struct StartLanczos {
  const Real* inverse_diagonal;
  GlobalIndex first_row;
  Real* v;

  CAIRN_KERNEL void operator()(Index row) const {
    const Real inverse = fabs(inverse_diagonal[row]);
    v[row] = inverse == 0 ? 0 : static_cast<Real>(noise(first_row + row)) / sqrt(inverse);
  }
};

template <class Real>
struct LanczosNorm {
  using Total = double;
  BlockDiagonal<Real> m;
  const Real *inverse_diagonal, *v;
  Real* z;

  CAIRN_KERNEL double operator()(Index row) const {
    const Real value = m.product(row, v);
    z[row] = value;
    return inverse_diagonal[row] < 0 ? -value * v[row] : value * v[row];
  }
};

template <class Real>
struct LanczosProduct {
  using Widths = SlicedWidths;
  using Total = double;
  LevelMatrixView<Real> a;
  const Real *inverse_diagonal, *z;
  Real* w;

  SlicedOperands<Real, Couplings> operands() const { return {a.couplings, z}; }

  template <class Group>
  CAIRN_KERNEL double operator()(Group lanes, Index row) const {
    const Real own = z[row];
    const Real inverse = inverse_diagonal[row];
    const Real product = a.product(lanes, row, z, own);
    if (!lanes.leader()) return 0;
    w[row] = product;
    return inverse < 0 ? -own * product : own * product;
  }
};

// Overwrites v_(k-1) with v_(k+1).
template <class Real>
struct LanczosStep {
  const Real *v, *w;
  Real* other;
  const LanczosSums* sums;
  int step;

  CAIRN_KERNEL void operator()(Index row) const {
    const auto norm = static_cast<Real>(sums[step].norm);
    Real next = 0;
    if (norm > 0) {
      next = (w[row] - static_cast<Real>(sums[step].product) / norm * v[row]) / sqrt(norm);
      if (step > 0) next -= sqrt(norm / static_cast<Real>(sums[step - 1].norm)) * other[row];
    }
    other[row] = next;
  }
};

// A row's reach is the radius of its Gershgorin disc about 0, once the row is divided by its diagonal.
CAIRN_KERNEL float reach_of(const RowFacts& row) {
  return row.diagonal == 0 ? FLT_MAX : static_cast<float>(smaller<double>(row.magnitude / fabs(row.diagonal), FLT_MAX));
}

struct NoteReaches {
  RowFactsView facts;
  float* reaches;

  CAIRN_KERNEL void operator()(Index row) const { reaches[row] = reach_of(facts[row]); }
};

// Finds the largest factor by which one has grown or shrunk.
struct CompareReaches {
  using Total = Largest<double>;
  RowFactsView facts;
  const float* former;

  CAIRN_KERNEL Total operator()(Index row) const {
    const float reach = reach_of(facts[row]);
    return {larger(reach, former[row]) / smaller(reach, former[row])};
  }
};

}  // namespace cairn
