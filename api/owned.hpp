// Owners for the handles of cairn.h, for the C++ programs and plugins that are built over it.
#pragma once

#include <cairn.h>

#include <memory>

namespace cairn {

struct Destroy {
  void operator()(cairn_context* context) const { cairn_context_destroy(context); }
  void operator()(cairn_matrix* matrix) const { cairn_matrix_destroy(matrix); }
  void operator()(cairn_vector* vector) const { cairn_vector_destroy(vector); }
  void operator()(cairn_solver* solver) const { cairn_solver_destroy(solver); }
};

template <class Handle>
using Owned = std::unique_ptr<Handle, Destroy>;

}  // namespace cairn
