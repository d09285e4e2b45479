// The two types "cairn", and what the KSP needs of the PC.
#pragma once

#include <petscksp.h>

#include "plugins/petsc/operators.hpp"

namespace cairn::plugin {

PetscErrorCode create_pc(PC pc);
PetscErrorCode create_ksp(KSP ksp);

// Under whatever name.
bool is_cairn(PC pc);
// Collective, for a PC that is set up. Its solver, which has `a` for its operator.
Preconditioner& solver_for(PC pc, Mat a);
// Whether that solver shares PETSc's device and stream, and so takes the device's vectors.
bool takes_device_vectors(PC pc);
// Whether `a` was the very matrix of the setup.
bool was_set_up_for_its_operator(PC pc);

}  // namespace cairn::plugin
