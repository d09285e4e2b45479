// Chooses what the options leave at "auto" from the character of the matrix.
#pragma once

#include "amg/setup/grid.hpp"
#include "utilities/options.hpp"

namespace cairn {

// Smoother weights are left out: each level finds its own.
Options with_defaults(Options options, const Character& matrix);

}  // namespace cairn
