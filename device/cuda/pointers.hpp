#pragma once

#include "device/cuda/api.hpp"
#include "device/pointers.hpp"

namespace cairn::cuda {

inline cudaError_t find_pointer_kind(PointerKind* kind, const void* pointer) {
  cudaPointerAttributes attributes{};
  const cudaError_t result = cudaPointerGetAttributes(&attributes, pointer);
  if (attributes.type == cudaMemoryTypeHost) *kind = PointerKind::pinned;
  if (attributes.type == cudaMemoryTypeDevice || attributes.type == cudaMemoryTypeManaged) *kind = PointerKind::device;
  return result;
}

}  // namespace cairn::cuda
