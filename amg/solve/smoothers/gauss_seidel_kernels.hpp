#pragma once

#include "amg/solve/cycle_kernels.hpp"

namespace cairn {

// Relaxes some rows in place. None of them reads another.
template <class Real>
struct RelaxColour {
  using Widths = SlicedWidths;
  Relaxation<Real> relaxation;
  const Index* rows;
  Real* x;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index k) const {
    const Index row = rows[k];
    const Real value = relaxation.at(lanes, row);
    if (lanes.leader()) x[row] = value;
  }
};

// x += weight D^-1 (r - T D^-1 r), with T the part of the rank's own block below the diagonal, or above it.
template <class Real>
struct SecondStage {
  using Widths = SlicedWidths;
  SlicedView<Real, Couplings> couplings;
  Index owned;
  bool upper;
  const Real* inverse_diagonal;
  Real weight;
  const Real* residual;
  Real* x;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range columns = upper ? Range{row + 1, owned} : Range{0, row};
    Real sum = 0;
    couplings.for_each_entry(lanes, row, [&](Index column, Real value) {
      if (column >= columns.first && column < columns.last) sum += value * inverse_diagonal[column] * residual[column];
    });
    sum = lanes.sum(sum);
    if (lanes.leader()) x[row] += weight * inverse_diagonal[row] * (residual[row] - sum);
  }
};

}  // namespace cairn
