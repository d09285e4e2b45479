// The vendor's runtime under neutral names, in cairn::CAIRN_VENDOR. Code in this folder is compiled once for each
// vendor, and the two namespaces let both copies live in one library.
#pragma once

#include <cstddef>

#include "utilities/error.hpp"

#if defined(CAIRN_TARGET_CUDA)
#include "device/cuda/api.hpp"
#elif defined(CAIRN_TARGET_HIP)
#include "device/hip/api.hpp"
#endif

namespace cairn::CAIRN_VENDOR {

using Result = CAIRN_GPU(Error_t);
using Stream = CAIRN_GPU(Stream_t);
constexpr Result success = CAIRN_GPU(Success);

// The runtime also keeps the latest failure, which the program or a library would take for its own.
inline void forget_failure() { static_cast<void>(CAIRN_GPU(GetLastError)()); }

// Whether a call succeeded, for those whose failure is no error of ours.
inline bool tolerate(Result result) {
  if (result != success) forget_failure();
  return result == success;
}

// `what` is the work that was tried, such as "a copy".
inline void check(Result result, const char* what) {
  if (result == success) return;
  forget_failure();
  throw Error(result == CAIRN_GPU(ErrorMemoryAllocation) ? Status::out_of_memory : Status::device_error, vendor_name,
              " failed in ", what, ": ", CAIRN_GPU(GetErrorString)(result));
}

// Lets a kernel be launched with this much dynamic shared memory, up to DeviceLimits::scratch_bytes.
inline void allow_shared_bytes(const void* kernel, std::size_t bytes) {
  check(raise_shared_limit(kernel, static_cast<int>(bytes)), "reserving shared memory");
}

}  // namespace cairn::CAIRN_VENDOR
