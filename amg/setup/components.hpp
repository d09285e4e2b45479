// Unknown-based coarsening for systems: each component is coarsened and interpolated by its own couplings alone.
#pragma once

#include "amg/setup/grid.hpp"
#include "amg/setup/hints.hpp"

namespace cairn {

// Those of the hints if there are any; else global row i belongs to component i mod unknowns_per_node.
int component_count(const Hints& hints, int unknowns_per_node);
Array<Index> components_of(Context& context, const Partition& rows, int unknowns_per_node, const Hints& hints);

// Collective. The grid without the entries that couple different components.
Grid decouple(Context& context, const Grid& grid, const Array<Index>& components);

}  // namespace cairn
