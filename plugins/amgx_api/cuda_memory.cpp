#include <cuda_runtime.h>

#include <cstring>

#include "plugins/amgx_api/memory.hpp"

namespace cairn::amgx {
namespace {

void check_cuda(cudaError_t error) {
  if (error != cudaSuccess) throw Failure(AMGX_RC_CUDA_FAILURE, "CUDA failed: ", cudaGetErrorString(error));
}

}  // namespace

bool has_cuda_device() {
  static const bool found = [] {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
  }();
  return found;
}

cairn_memory memory_of(const void* array) {
  if (array == nullptr || !has_cuda_device()) return CAIRN_MEMORY_HOST;
  cudaPointerAttributes attributes{};
  check_cuda(cudaPointerGetAttributes(&attributes, array));
  if (attributes.type != cudaMemoryTypeDevice && attributes.type != cudaMemoryTypeManaged) return CAIRN_MEMORY_HOST;
  check_cuda(cudaStreamSynchronize(nullptr));
  return CAIRN_MEMORY_DEVICE;
}

void copy_bytes(void* to, const void* from, std::size_t bytes) {
  if (memory_of(to) == CAIRN_MEMORY_HOST && memory_of(from) == CAIRN_MEMORY_HOST) {
    std::memcpy(to, from, bytes);
  } else {
    check_cuda(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    check_cuda(cudaStreamSynchronize(nullptr));
  }
}

}  // namespace cairn::amgx

// Pinning only speeds up copies, so an array that cannot be pinned is no error.
AMGX_RC AMGX_pin_memory(void* array, unsigned int bytes) {
  if (cairn::amgx::has_cuda_device()) static_cast<void>(cudaHostRegister(array, bytes, cudaHostRegisterDefault));
  return AMGX_RC_OK;
}

AMGX_RC AMGX_unpin_memory(void* array) {
  if (cairn::amgx::has_cuda_device()) static_cast<void>(cudaHostUnregister(array));
  return AMGX_RC_OK;
}
