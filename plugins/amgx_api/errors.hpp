// Failures: exceptions within the library, and a code with a message at its edge.
#pragma once

#include <amgx_c.h>
#include <cairn.h>

#include <stdexcept>
#include <string>

#include "utilities/error.hpp"

namespace cairn::amgx {

class Failure : public std::runtime_error {
 public:
  template <class... Parts>
  explicit Failure(AMGX_RC code, const Parts&... cause) : runtime_error(concatenate(cause...)), code_(code) {}

  AMGX_RC code() const { return code_; }

 private:
  AMGX_RC code_;
};

template <class... Parts>
[[noreturn]] void refuse(const Parts&... cause) {
  throw Failure(AMGX_RC_BAD_PARAMETERS, cause...);
}

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) refuse("the argument '", name, "' is NULL");
  return *pointer;
}

// Throws the failure of a call to Cairn.
void check(cairn_status status);

// Calls a function of Cairn that gives its result through its last parameter.
template <class Result, class Function, class... Arguments>
Result get(Function function, Arguments... arguments) {
  Result result{};
  check(function(arguments..., &result));
  return result;
}

// The exception being handled, whoever threw it.
Failure current_failure();

void say(const std::string& line);

// AMGX's exception_handling=1, under which programs do not look at the codes.
void end_program_on_failure(bool ends);

AMGX_RC report_failure(const char* function) noexcept;

template <class Work>
AMGX_RC guard(const char* function, const Work& work) noexcept {
  try {
    work();
    return AMGX_RC_OK;
  } catch (const std::exception&) {
    return report_failure(function);
  }
}

}  // namespace cairn::amgx
