#pragma once

#include "amg/setup/grid_kernels.hpp"
#include "parcsr/filter_kernels.hpp"

namespace cairn {

// A rule for filter(). A constraint keeps one entry, to make its diagonal of.
struct OutsideConstraints : KeepsValues {
  CsrView a;
  const double* diagonals;  // with the ghosts'

  CAIRN_KERNEL bool keeps(Index row, Index column, double /*value*/) const {
    return diagonals[row] == 0 ? column == a.columns[a.starts[row]] : diagonals[column] != 0;
  }
};

// That diagonal is the Schur complement's, as far as the neighbours' diagonals tell it. The total is an empty row.
struct EstimateComplements {
  using Widths = Lanes<32>;
  using Total = FirstIndex;
  CsrView a;
  const double* diagonals;
  CsrView kept;

  template <class Group>
  CAIRN_KERNEL FirstIndex operator()(Group lanes, Index row) const {
    if (diagonals[row] != 0) return {};
    double complement = 0, magnitude = 0;
    for_each_entry(lanes, a, row, [&](Index column, double value) {
      magnitude += fabs(value);
      if (diagonals[column] != 0) complement -= value * (value / diagonals[column]);
    });
    complement = lanes.sum(complement);
    magnitude = lanes.sum(magnitude);
    if (!lanes.leader()) return {};
    if (magnitude == 0) return {row};
    kept.columns[kept.starts[row]] = row;
    kept.values[kept.starts[row]] = complement == 0 ? magnitude : complement;
    return {};
  }
};

}  // namespace cairn
