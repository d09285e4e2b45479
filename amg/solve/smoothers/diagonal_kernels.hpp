// The diagonals of point smoothers:  D_i = a_ii (1 + the sum over j != i of f(|a_ij / a_ii|)).
#pragma once

#include "amg/setup/grid_kernels.hpp"
#include "amg/solve/smoothers/points.hpp"

namespace cairn {

// f(t) = share t + of_square t^2, with the share of an owned column or of a ghost.
struct DiagonalRule {
  double of_owned = 0, of_ghost = 0, of_square = 0;
};

struct MarkCoarse {
  const Index* coarse_rows;
  Index* is_coarse;

  CAIRN_KERNEL void operator()(Index k) const { is_coarse[coarse_rows[k]] = 1; }
};

// Only the couplings within the part count, and the inverse is 0 outside it.
template <class Real>
struct InvertWeighted {
  using Widths = Lanes<1, 4, 32>;
  AnyCsrView a;
  Index owned;
  const double* diagonals;
  const Index* is_coarse;
  Part part;
  DiagonalRule rule;
  double scale;
  Real* inverse;

  CAIRN_KERNEL bool in_part(Index point) const {
    return part == Part::all || (is_coarse[point] != 0) == (part == Part::coarse);
  }

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const double diagonal = in_part(row) ? diagonals[row] : 0;
    double sum = 0;
    for_each_entry(lanes, a, row, [&](Index column, double value) {
      if (diagonal == 0 || column == row || !in_part(column)) return;
      const double t = fabs(value / diagonal);
      sum += t * ((column < owned ? rule.of_owned : rule.of_ghost) + rule.of_square * t);
    });
    sum = lanes.sum(sum);
    if (lanes.leader()) inverse[row] = diagonal == 0 ? 0 : static_cast<Real>(1 / (scale * diagonal * (1 + sum)));
  }
};

}  // namespace cairn
