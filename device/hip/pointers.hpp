#pragma once

#include <hip/hip_version.h>

#include "device/hip/api.hpp"
#include "device/pointers.hpp"

namespace cairn::hip {

inline hipError_t find_pointer_kind(PointerKind* kind, const void* pointer) {
  hipPointerAttribute_t attributes{};
  const hipError_t result = hipPointerGetAttributes(&attributes, pointer);
#if HIP_VERSION_MAJOR >= 6
  const bool on_host = attributes.type == hipMemoryTypeHost;
  const bool on_device = attributes.type == hipMemoryTypeDevice || attributes.type == hipMemoryTypeManaged;
#else
  const bool on_host = attributes.memoryType == hipMemoryTypeHost;
  const bool on_device = attributes.memoryType == hipMemoryTypeDevice || attributes.isManaged != 0;
#endif
  if (on_host) *kind = PointerKind::pinned;
  if (on_device) *kind = PointerKind::device;
  return result;
}

}  // namespace cairn::hip
