// Which device a thread has made current, and which one holds a pointer.
#pragma once

#include <hip/hip_version.h>

#include "device/gpu/vendors.hpp"
#include "device/hip/api.hpp"

namespace cairn::hip {

// Every thread starts on device 0, and returning there costs nothing.
inline hipError_t find_current_device(int* device) { return hipGetDevice(device); }
inline hipError_t make_current(int device) { return hipSetDevice(device); }
constexpr bool knows_if_none_is_current = false;

inline hipError_t find_pointer_kind(PointerKind* kind, const void* pointer) {
  hipPointerAttribute_t attributes{};
  const hipError_t result = hipPointerGetAttributes(&attributes, pointer);
  if (result != hipSuccess) return result;
#if HIP_VERSION_MAJOR >= 6
  const auto type = attributes.type;
  const bool managed = type == hipMemoryTypeManaged;
#else
  const auto type = attributes.memoryType;
  const bool managed = attributes.isManaged != 0;
#endif
  if (type == hipMemoryTypeHost) *kind = PointerKind::pinned;
  if (managed) *kind = PointerKind::device;
  if (managed || type != hipMemoryTypeDevice) return result;
  int current = 0;
  const hipError_t found = hipGetDevice(&current);
  *kind = attributes.device == current ? PointerKind::device : PointerKind::other_device;
  return found;
}

}  // namespace cairn::hip
