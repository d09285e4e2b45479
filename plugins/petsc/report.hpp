#pragma once

#include <petscviewer.h>

#include "plugins/common/preconditioner.hpp"

namespace cairn::plugin {

// For -ksp_view: prints the device, the levels, and the options that are not at their defaults.
void report(const Preconditioner& preconditioner, PetscViewer viewer);

}  // namespace cairn::plugin
