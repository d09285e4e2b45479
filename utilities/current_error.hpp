// The exception that is being handled, whatever its type, as a status and a message.
#pragma once

#include <new>

#include "utilities/error.hpp"

namespace cairn {

// Returns use(status, message), and allocates nothing itself.
template <class Use>
auto with_current_error(const Use& use) {
  try {
    throw;
  } catch (const Error& error) {
    return use(error.status(), error.what());
  } catch (const std::bad_alloc&) {
    return use(Status::out_of_memory, "out of host memory");
  } catch (const std::exception& error) {
    return use(Status::internal_error, error.what());
  } catch (...) {
    return use(Status::internal_error, "an exception of an unknown type");
  }
}

inline Error current_error() {
  return with_current_error([](Status status, const char* message) { return Error(status, message); });
}

}  // namespace cairn
