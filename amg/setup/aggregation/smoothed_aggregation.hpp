// P by smoothed aggregation; smoothed_aggregation_kernels.hpp has the formulas.
#pragma once

#include "amg/setup/aggregation/near_null_space.hpp"
#include "amg/setup/grid.hpp"

namespace cairn {

// The w of the smoothing step.
constexpr double aggregation_damping = 1.8;

struct Aggregation {
  JoinedCsr p;  // of full blocks, from coarse nodes to fine ones
  NearNullSpace coarse;
};

// Collective. `level` is for the timers.
Aggregation smoothed_aggregation(Context& context, const Grid& grid, const NearNullSpace& fine, double threshold,
                                 int level);

// In place, for a Galerkin product with such a P.
void fill_zero_diagonals(Context& context, const Csr& coarse, double filling);

}  // namespace cairn
