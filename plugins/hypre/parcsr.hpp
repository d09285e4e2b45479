// Reads hypre's matrices and vectors. Each function throws if its argument is not of a kind that it can read.
#pragma once

#include <_hypre_parcsr_mv.h>

#include "plugins/common/preconditioner.hpp"

namespace cairn::plugin {

template <class T>
T* require(T* argument, const char* name) {
  if (argument == nullptr) refuse(std::string("the argument '") + name + "' is null");
  return argument;
}

// Collective. Where hypre works on a GPU, the context takes its device and its stream.
Context open_hypre_context(const std::string& backend, MPI_Comm ranks);

Rows read_rows(hypre_ParCSRMatrix* matrix, MPI_Comm ranks);
Rows read_rows_of_any_shape(hypre_ParCSRMatrix* matrix, MPI_Comm ranks);
// This rank's entries, which must number `size`.
Values entries(hypre_ParVector* vector, const char* name, int64_t size);
// Tells hypre that a vector which it had cleared now has other values.
void mark_written(hypre_ParVector* vector);
// Does nothing to a vector that is null or has no entries.
void fill_with_nan(hypre_ParVector* vector) noexcept;

// Collective. x = M b, finished on return as hypre's own calls are.
void apply(Preconditioner& m, hypre_ParVector* b, hypre_ParVector* x, bool transposed = false);

}  // namespace cairn::plugin
