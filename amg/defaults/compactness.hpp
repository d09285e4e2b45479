#pragma once

#include "amg/setup/grid.hpp"
#include "amg/setup/hints.hpp"

namespace cairn {

// Collective. For an elastic body, the surface nodes of a cube with as many nodes over its own: about 1 for a block,
// and less for plates, beams and composites. It is 0 where a rank ends within a node.
double measure_compactness(Context& context, const Grid& grid, int unknowns_per_node, const TallMatrix& coordinates);

}  // namespace cairn
