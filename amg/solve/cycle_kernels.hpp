// The kernels of a cycle. Each makes one pass over one matrix.
#pragma once

#include "amg/setup/grid_kernels.hpp"
#include "parcsr/operators/rounded_system.hpp"
#include "sparse/sliced/sliced_view.hpp"

namespace cairn {

template <class Real>
struct LevelMatrixView {
  SlicedView<Real, Couplings> couplings;
  const Real* row_sums;

  // Collective. (A x)_i, given x_i.
  template <class Group>
  CAIRN_KERNEL Real product(Group lanes, Index row, const Real* x, Real own) const {
    const Real sum = row_sums[row];
    return sum * own + couplings.product(lanes, row, x, own);
  }
};

// The inverse of a smoother's diagonal D, which is a_ii, or the row's magnitude with the sign of a_ii.
template <class Real>
struct PrepareRows {
  RowFactsView facts;
  double scale;
  bool l1;
  Real *row_sums, *inverse_diagonal;

  CAIRN_KERNEL void operator()(Index row) const {
    const RowFacts own = facts[row];
    const double diagonal = scale * (l1 ? own.sign() * own.magnitude : own.diagonal);
    row_sums[row] = static_cast<Real>(scale * own.sum);
    inverse_diagonal[row] = diagonal == 0 ? 0 : static_cast<Real>(1 / diagonal);
  }
};

// A step whose M is diagonal.
template <class Real>
struct PointStep {
  const Real* inverse_diagonal;
  Real weight;

  CAIRN_KERNEL Real factor(Index row) const { return weight * inverse_diagonal[row]; }
};

template <class Real>
struct EnterCycle {
  const double* r;
  RowPlaces places;
  double scale;
  FirstSweep<Real> first;

  CAIRN_KERNEL void operator()(Index row) const {
    first.store(row, static_cast<Real>(scale * r[places[row]]), first.inverse_diagonal[row]);
  }
};

template <class Real>
struct Residual {
  using Widths = SlicedWidths;
  LevelMatrixView<Real> a;
  const Real *b, *x;
  Real* residual;

  SlicedOperands<Real, Couplings> operands() const { return {a.couplings, x}; }

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Real own_b = b[row];
    const Real product = a.product(lanes, row, x, x[row]);
    if (lanes.leader()) residual[row] = own_b - product;
  }
};

// q = A p to the precision of floats, with the total (unit p) . q.
struct MultiplyRefined {
  using Widths = SlicedWidths;
  using Total = double;
  LevelMatrixView<float> a;
  const float* p;
  double unit;
  float* q;

  template <class Group>
  CAIRN_KERNEL double operator()(Group lanes, Index row) const {
    const float own = p[row], sum = a.row_sums[row];
    const float value = sum * own + a.couplings.product<true>(lanes, row, p, own);
    if (!lanes.leader()) return 0;
    q[row] = value;
    return unit * own * value;
  }
};

template <class Real>
struct Restrict {
  using Widths = SlicedWidths;
  SlicedView<Real, Weights> r;
  const Real* residual;
  FirstSweep<Real> first;

  SlicedOperands<Real, Weights> operands() const { return {r, residual}; }

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Real own_inverse = first.inverse_diagonal[row];
    const Real value = r.product(lanes, row, residual);
    if (lanes.leader()) first.store(row, value, own_inverse);
  }
};

template <class Real>
struct Prolong {
  using Widths = SlicedWidths;
  SlicedView<Real, Weights> p;
  const Real* correction;
  Real* x;

  SlicedOperands<Real, Weights> operands() const { return {p, correction}; }

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Real own = lanes.leader() ? x[row] : 0;
    const Real value = p.product(lanes, row, correction);
    if (lanes.leader()) x[row] = own + value;
  }
};

// x + weight D^-1 (b - A x).
template <class Real>
struct Relaxation {
  LevelMatrixView<Real> a;
  const Real* inverse_diagonal;
  Real weight;
  const Real *b, *x;

  template <class Group>
  CAIRN_KERNEL Real at(Group lanes, Index row) const {
    const Real own = x[row];
    const Real own_b = b[row];
    const Real step = weight * inverse_diagonal[row];
    return own + step * (own_b - a.product(lanes, row, x, own));
  }
};

template <class Real>
struct Sweep {
  using Widths = SlicedWidths;
  Relaxation<Real> relaxation;
  Real* next;

  SlicedOperands<Real, Couplings> operands() const { return {relaxation.a.couplings, relaxation.x}; }

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Real value = relaxation.at(lanes, row);
    if (lanes.leader()) next[row] = value;
  }
};

// Hands a row of the cycle's result to the caller, in the caller's type and scale.
template <class Result>
struct CycleExit {
  Result* z;
  double z_scale, r_scale;
  RowPlaces places = {};

  // Returns the row's part of r . z.
  CAIRN_KERNEL double store(Index row, double b, double x) const {
    z[places[row]] = static_cast<Result>(z_scale * x);
    return (r_scale * b) * (z_scale * x);
  }
};

template <class Real, class Result>
struct LastSweep {
  using Widths = SlicedWidths;
  using Total = double;
  Relaxation<Real> relaxation;
  CycleExit<Result> exit;

  SlicedOperands<Real, Couplings> operands() const { return {relaxation.a.couplings, relaxation.x}; }

  template <class Group>
  CAIRN_KERNEL double operator()(Group lanes, Index row) const {
    const Real own_b = relaxation.b[row];
    const Real value = relaxation.at(lanes, row);
    return lanes.leader() ? exit.store(row, own_b, value) : 0;
  }
};

// For a cycle that does not end in a Jacobi sweep.
template <class Real, class Result>
struct LeaveCycle {
  using Total = double;
  const Real *b, *x;
  CycleExit<Result> exit;

  CAIRN_KERNEL double operator()(Index row) const { return exit.store(row, b[row], x[row]); }
};

}  // namespace cairn
