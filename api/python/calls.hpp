// Calls of the C API, with exceptions for statuses and owners for handles.
#pragma once

#include <stdexcept>

#include "api/owned.hpp"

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

template <class Handle, class Call, class... Arguments>
Owned<Handle> create(Call call, Arguments... arguments) {
  return Owned<Handle>(get<Handle*>(call, arguments...));
}

}  // namespace cairn::python
