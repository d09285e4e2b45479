// Calls of the C API, with exceptions for statuses and owners for handles.
#pragma once

#include <memory>
#include <stdexcept>

#include "cairn.h"

namespace cairn::python {

struct Failure : std::runtime_error {
  explicit Failure(cairn_status cause) : std::runtime_error(cairn_last_error()), status(cause) {}

  cairn_status status;
};

inline void check(cairn_status status) {
  if (status != CAIRN_SUCCESS) throw Failure(status);
}

// Returns what the call leaves in its last argument.
template <class Result, class Call, class... Arguments>
Result get(Call call, Arguments... arguments) {
  Result result{};
  check(call(arguments..., &result));
  return result;
}

struct Destroy {
  void operator()(cairn_context* context) const { cairn_context_destroy(context); }
  void operator()(cairn_matrix* matrix) const { cairn_matrix_destroy(matrix); }
  void operator()(cairn_vector* vector) const { cairn_vector_destroy(vector); }
  void operator()(cairn_solver* solver) const { cairn_solver_destroy(solver); }
};

template <class Handle>
using Owned = std::unique_ptr<Handle, Destroy>;

template <class Handle, class Call, class... Arguments>
Owned<Handle> create(Call call, Arguments... arguments) {
  return Owned<Handle>(get<Handle*>(call, arguments...));
}

}  // namespace cairn::python
