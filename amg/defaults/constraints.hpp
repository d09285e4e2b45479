// A constraint is a row without a diagonal, as a Lagrange multiplier or a voltage source has.
#pragma once

#include "amg/setup/grid.hpp"

namespace cairn {

// Collective. The matrix in which each constraint is alone in its row and column. That changes little of the rank, and
// the Krylov method makes up for it. Throws if a row is all zeros.
JoinedCsr with_constraints_apart(Context& context, const Grid& grid);

}  // namespace cairn
