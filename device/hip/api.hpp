// What HIP names differently from CUDA. Include device/gpu/api.hpp instead.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <string>

#include "device/gpu/kernel_call.hpp"

#define CAIRN_VENDOR hip
// A name that differs only in the vendor's prefix.
#define CAIRN_GPU(name) hip##name

namespace cairn::hip {

constexpr Backend this_backend = Backend::hip;
constexpr const char* vendor_name = "HIP";
constexpr const char* collectives_library = "librccl.so.1";

constexpr const char* architectures_option = "CAIRN_HIP_ARCHITECTURES";
// Blocks times threads must stay under 2^32.
constexpr bool limits_threads_of_launch = true;

using DeviceProperties = hipDeviceProp_t;

// Without features such as ":xnack-".
inline std::string architecture(const DeviceProperties& device) {
  const std::string name = device.gcnArchName;
  return name.substr(0, name.find(':'));
}

inline bool means_no_code(hipError_t result) {
  return result == hipErrorNoBinaryForGpu || result == hipErrorInvalidDeviceFunction;
}

inline std::size_t most_shared_bytes(const DeviceProperties& device) { return device.sharedMemPerBlock; }

// AMD's kernels may use all shared memory without asking.
inline hipError_t raise_shared_limit(const void* /*kernel*/, int /*bytes*/) { return hipSuccess; }

// Host memory that kernels address by the same pointer. Unless it is coherent, an event does not make writes visible.
inline hipError_t allocate_pinned(void** pointer, std::size_t bytes) {
  return hipHostMalloc(pointer, bytes, hipHostMallocMapped | hipHostMallocCoherent);
}
inline hipError_t release_pinned(void* pointer) { return hipHostFree(pointer); }

inline hipError_t launch_kernel(const KernelCall& call, hipStream_t stream, bool /*overlaps*/) {
  return hipLaunchKernel(call.entry, dim3(call.blocks), dim3(call.threads), call.arguments, call.shared_bytes, stream);
}

inline hipError_t link_nodes(hipGraph_t graph, hipGraphNode_t from, hipGraphNode_t to, bool /*overlaps*/) {
  return hipGraphAddDependencies(graph, &from, &to, 1);
}

inline hipError_t instantiate_graph(hipGraphExec_t* executable, hipGraph_t graph) {
  return hipGraphInstantiate(executable, graph, nullptr, nullptr, 0);
}

}  // namespace cairn::hip
