// hypre's error flag, warnings, and the guard through which every call passes.
#pragma once

#include <string>

#include "HYPRE_utilities.h"
#include "cairn.h"
#include "utilities/error.hpp"

namespace cairn::hypre_api {

class BadArgument : public Error {
 public:
  // `position` counts from 1.
  template <class... Parts>
  explicit BadArgument(int position, const Parts&... cause)
      : Error(Status::invalid_input, "argument ", position, " ", cause...), position_(position) {}

  int position() const { return position_; }

 private:
  int position_;
};

HYPRE_Int& error_flag();

// Within a catch block: raises the flag, and prints the exception's message.
void report_failure(const char* call) noexcept;

// Prints the first text on each topic.
void warn_once(const std::string& topic, const std::string& text);
inline void warn_once(const std::string& text) { warn_once(text, text); }

template <class Work>
HYPRE_Int guard(const char* call, const Work& work) noexcept {
  try {
    work();
  } catch (...) {
    report_failure(call);
  }
  return error_flag();
}

template <class T>
T& argument(T* pointer, int position) {
  if (pointer == nullptr) throw BadArgument(position, "is null");
  return *pointer;
}

template <class Number>
Number not_negative(Number number, int position) {
  if (!(number >= 0)) throw BadArgument(position, "must be 0 or more, not ", number);
  return number;
}

inline void check(cairn_status status) {
  if (status != CAIRN_SUCCESS) throw Error(static_cast<Status>(status), cairn_last_error());
}

}  // namespace cairn::hypre_api
