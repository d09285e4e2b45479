// What CUDA names differently from HIP. Include device/gpu/api.hpp instead.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <string>

#include "device/runtime.hpp"

#define CAIRN_VENDOR cuda
// A name that differs only in the vendor's prefix.
#define CAIRN_GPU(name) cuda##name

namespace cairn::cuda {

constexpr Backend this_backend = Backend::cuda;
constexpr const char* vendor_name = "CUDA";

constexpr const char* architectures_option = "CMAKE_CUDA_ARCHITECTURES";
// CUDA limits only the number of blocks.
constexpr bool limits_threads_of_launch = false;

using DeviceProperties = cudaDeviceProp;

inline std::string architecture(const DeviceProperties& device) {
  return std::to_string(10 * device.major + device.minor);
}

inline bool means_no_code(cudaError_t result) {
  return result == cudaErrorNoKernelImageForDevice || result == cudaErrorInvalidDeviceFunction ||
         result == cudaErrorUnsupportedPtxVersion;
}

inline std::size_t most_shared_bytes(const DeviceProperties& device) { return device.sharedMemPerBlockOptin; }

inline cudaError_t raise_shared_limit(const void* kernel, int bytes) {
  return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
}

// Host memory that kernels address by the same pointer.
inline cudaError_t allocate_pinned(void** pointer, std::size_t bytes) {
  return cudaHostAlloc(pointer, bytes, cudaHostAllocMapped);
}
inline cudaError_t release_pinned(void* pointer) { return cudaFreeHost(pointer); }

inline cudaError_t instantiate_graph(cudaGraphExec_t* executable, cudaGraph_t graph) {
  return cudaGraphInstantiateWithFlags(executable, graph, 0);
}

}  // namespace cairn::cuda
