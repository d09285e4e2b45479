// Chooses what the options leave at "auto" from the character of the matrix. docs/architecture.md has the reasons.
#pragma once

#include "amg/setup/grid.hpp"
#include "utilities/options.hpp"

namespace cairn {

// What can be chosen before the first coarsening. `aggressive_levels` stays at auto where that is to decide.
Options with_defaults(Options options, const Character& matrix);

// The rest, once the finest level is coarsened. Smoother weights are left out: each level finds its own.
Options with_late_defaults(Options options, const Character& matrix, bool aggressive, double coarse_share_of_nonzeros);

// Whether choices that were made for one matrix hold for another.
bool alike(const Character& one, const Character& other);

}  // namespace cairn
