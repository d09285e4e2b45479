#include "plugins/amgx_api/errors.hpp"

#include <array>
#include <atomic>

#include "plugins/amgx_api/ranks.hpp"

namespace cairn::amgx {
namespace {

std::atomic<AMGX_print_callback> printer = nullptr;
std::atomic<bool> failure_ends_program = false;

AMGX_RC code_of(cairn_status status) {
  switch (status) {
    case CAIRN_INVALID_INPUT:
    case CAIRN_TOO_LARGE:
      return AMGX_RC_BAD_PARAMETERS;
    case CAIRN_OUT_OF_MEMORY:
      return AMGX_RC_NO_MEMORY;
    case CAIRN_DEVICE_ERROR:
      return AMGX_RC_CUDA_FAILURE;
    case CAIRN_FILE_ERROR:
      return AMGX_RC_IO_ERROR;
    default:
      return AMGX_RC_INTERNAL;
  }
}

// In the order of AMGX_RC.
constexpr std::array meanings = {"no error",
                                 "an argument is not valid",
                                 "the cause is unknown",
                                 "the target is not supported",
                                 "the block size is not supported",
                                 "the GPU failed",
                                 "Thrust failed",
                                 "memory ran out",
                                 "a file could not be read or written",
                                 "the mode is not supported",
                                 "the library could not start",
                                 "a plugin could not start",
                                 "the settings are not valid",
                                 "the call is not implemented",
                                 "no licence was found",
                                 "the library has a fault"};

}  // namespace

void check(cairn_status status) {
  if (status != CAIRN_SUCCESS) throw Failure(code_of(status), cairn_last_error());
}

Failure current_failure() {
  try {
    throw;
  } catch (const Failure& failure) {
    return failure;
  } catch (const Error& error) {
    return Failure(code_of(static_cast<cairn_status>(error.status())), error.what());
  } catch (const std::bad_alloc&) {
    return Failure(AMGX_RC_NO_MEMORY, "the host is out of memory");
  } catch (const std::exception& error) {
    return Failure(AMGX_RC_INTERNAL, error.what());
  }
}

void say(const std::string& line) {
  const std::string text = "Cairn: " + line + "\n";
  if (const AMGX_print_callback print = printer) return print(text.c_str(), static_cast<int>(text.size()));
  std::fputs(text.c_str(), stderr);
}

void end_program_on_failure(bool ends) { failure_ends_program = ends; }

AMGX_RC report_failure(const char* function) noexcept {
  const Failure failure = current_failure();
  const std::string message = concatenate(function, ": ", failure.what());
  if (!failure_ends_program) {
    say(message);
    return failure.code();
  }
  printer = nullptr;  // a program's callback may be silent on this rank
  say(message);
  abort_all_ranks(1);
}

}  // namespace cairn::amgx

using namespace cairn::amgx;

AMGX_RC AMGX_get_error_string(AMGX_RC code, char* text, int capacity) {
  return guard(__func__, [&] {
    if (capacity < 1 || static_cast<std::size_t>(code) >= meanings.size())
      refuse("no such code, or no room for its text");
    std::snprintf(&required(text, "text"), capacity, "%s", meanings[code]);
  });
}

AMGX_RC AMGX_register_print_callback(AMGX_print_callback callback) {
  printer = callback;
  return AMGX_RC_OK;
}

AMGX_RC AMGX_solver_register_print_callback(AMGX_print_callback callback) {
  return AMGX_register_print_callback(callback);
}

void AMGX_abort(AMGX_resources_handle /*resources*/, int status) { abort_all_ranks(status); }
