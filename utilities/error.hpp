#pragma once

#include <limits>
#include <sstream>
#include <stdexcept>
#include <string>

#include "utilities/types.hpp"

namespace cairn {

// The values are those of cairn_status.
enum class Status {
  success = 0,
  not_converged = 1,
  invalid_input = 2,
  out_of_memory = 3,
  device_error = 4,
  too_large = 5,
  file_error = 6,
  stopped = 7,
  internal_error = 8
};

template <class... Parts>
std::string concatenate(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

class Error : public std::runtime_error {
 public:
  template <class... Parts>
  explicit Error(Status status, const Parts&... message) : runtime_error(concatenate(message...)), status_(status) {}

  Status status() const { return status_; }

 private:
  Status status_;
};

// `what` names the things counted, such as "entries of the product".
inline Index checked_index(Count count, const char* what) {
  constexpr Count limit = std::numeric_limits<Index>::max() - 1024;  // leaves room for a lane's stride past the end
  if (count > limit) {
    throw Error(Status::too_large, "one rank would hold ", count, " ", what, ", but the limit is ", limit,
                "; use more ranks");
  }
  return static_cast<Index>(count);
}

}  // namespace cairn
