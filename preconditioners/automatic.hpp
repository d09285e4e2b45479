#pragma once

#include "preconditioners/preconditioner.hpp"

namespace cairn {

// Collective. Resolves preconditioner=auto, from the inputs and a sample of the rows.
PreconditionerKind choose_preconditioner(const PreconditionerRequest& request);

}  // namespace cairn
