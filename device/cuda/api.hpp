// What CUDA names differently from HIP. Include device/gpu/api.hpp instead.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <string>

#include "device/gpu/kernel_call.hpp"

#define CAIRN_VENDOR cuda
// A name that differs only in the vendor's prefix.
#define CAIRN_GPU(name) cuda##name

namespace cairn::cuda {

constexpr Backend this_backend = Backend::cuda;
constexpr const char* vendor_name = "CUDA";
constexpr const char* collectives_library = "libnccl.so.2";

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

// A launch that overlaps is placed on the device before the one ahead of it has ended.
inline cudaError_t launch_kernel(const KernelCall& call, cudaStream_t stream, bool overlaps) {
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t launch{dim3(call.blocks), dim3(call.threads), call.shared_bytes, stream, &early,
                                  overlaps ? 1U : 0U};
  return cudaLaunchKernelExC(&launch, call.entry, call.arguments);
}

inline cudaError_t link_nodes(cudaGraph_t graph, cudaGraphNode_t from, cudaGraphNode_t to,
                              [[maybe_unused]] bool overlaps) {
#if CUDART_VERSION >= 13000
  cudaGraphEdgeData early{};
  early.from_port = cudaGraphKernelNodePortProgrammatic;
  early.type = cudaGraphDependencyTypeProgrammatic;
  return cudaGraphAddDependencies(graph, &from, &to, overlaps ? &early : nullptr, 1);
#else
  return cudaGraphAddDependencies(graph, &from, &to, 1);
#endif
}

inline cudaError_t instantiate_graph(cudaGraphExec_t* executable, cudaGraph_t graph) {
  return cudaGraphInstantiateWithFlags(executable, graph, 0);
}

}  // namespace cairn::cuda
