#pragma once

#include "amg/setup/strength.hpp"

namespace cairn {

// Collective. Returns 1 for each coarse point and 0 for each fine one, ghosts included, and then one more 0.
// It uses up the strength's `dependants`.
Array<Index> pmis(Context& context, const Grid& grid, const Strength& strength);

}  // namespace cairn
