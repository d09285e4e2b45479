#pragma once

#include "amg/setup/grid.hpp"

namespace cairn {

// Collective. The interleaved unknowns of a node, if most of a sample of rows show them, and else 1. The pattern alone
// would not tell nodes from discontinuous elements, so the values must have a translation for each unknown.
int find_node_size(Context& context, const Grid& grid);

}  // namespace cairn
