// The vectors that smoothed aggregation reproduces on every level.
#pragma once

#include "amg/setup/hints.hpp"
#include "parcsr/partition.hpp"

namespace cairn {

struct NearNullSpace {
  int rows_per_node = 1;
  TallMatrix vectors;
};

// Whether the hints say more than that a constant in each component is smooth.
bool has_near_null_space(const Hints& hints, int unknowns_per_node);

// Collective. The given vectors; or else a constant for each component, and the rotations if there are coordinates.
// Throws if a node is cut between ranks.
NearNullSpace near_null_space(Context& context, const Partition& rows, int unknowns_per_node, const Hints& hints);

}  // namespace cairn
