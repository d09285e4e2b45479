// Unknown-based coarsening for systems: each component is coarsened and interpolated by its own couplings alone.
#pragma once

#include "amg/setup/grid.hpp"

namespace cairn {

// Global row i belongs to component i mod unknowns_per_node.
Array<Index> interleaved_components(Context& context, const Partition& rows, int unknowns_per_node);

// Collective. The grid without the entries that couple different components.
Grid decouple(Context& context, const Grid& grid, const Array<Index>& components);

}  // namespace cairn
