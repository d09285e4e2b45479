// Copies what Cairn needs out of PETSc's objects.
#pragma once

#include <petscmat.h>

#include "plugins/common/preconditioner.hpp"

namespace cairn::plugin {

template <class Handle>
PetscObject object(Handle handle) {
  return reinterpret_cast<PetscObject>(handle);
}

// Throws if a call to PETSc failed.
void call(PetscErrorCode code);

// Collective.
Rows read_rows(Mat matrix);
// This rank's part of each vector, the constant one included; none for a null `space`.
std::vector<std::vector<double>> read_vectors(MatNullSpace space, PetscInt local_rows);

}  // namespace cairn::plugin
