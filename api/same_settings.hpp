#pragma once

#include "api/solver_handle.hpp"

namespace cairn {

// Collective. Throws unless the solver has the same options and the same kinds of callback on all ranks. Ranks that
// differ would take different turns, and wait for each other for ever.
void require_same_settings(cairn_solver& solver);

}  // namespace cairn
