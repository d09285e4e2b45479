// What a program has told its BoomerAMG, passed on to Cairn.
#pragma once

#include <_hypre_parcsr_ls.h>

#include "plugins/common/preconditioner.hpp"

namespace cairn::takeover {

// Collective. The functions of a system, which unknown has which, and the interpolation vectors.
void pass_on_system(hypre_ParAMGData* amg, hypre_ParCSRMatrix* a, plugin::Preconditioner& cairn);
// The options that come nearest to its coarsening, interpolation, smoother and cycle.
void follow_settings(hypre_ParAMGData* amg, plugin::Preconditioner& cairn);

}  // namespace cairn::takeover
