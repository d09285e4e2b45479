#pragma once

#include "amg/defaults/properties.hpp"
#include "amg/setup/grid.hpp"
#include "amg/setup/hints.hpp"

namespace cairn {

// Collective. It is 0 where a rank ends within a node.
Compactness measure_compactness(Context& context, const Grid& grid, int unknowns_per_node,
                                const TallMatrix& coordinates);

}  // namespace cairn
