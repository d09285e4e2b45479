// A mock of the calls of CUDA's runtime that Cairn makes, for a machine with several devices. It follows the runtime's
// documentation, and has been compared with a real one on a single card only. machine.cpp has the rules.
#pragma once

#include <cstddef>

#define CUDART_VERSION 12050

// NOLINTBEGIN(readability-identifier-naming): the names are NVIDIA's
namespace mock {

enum cudaError_t {
  cudaSuccess,
  cudaErrorMemoryAllocation,
  cudaErrorNoKernelImageForDevice,
  cudaErrorInvalidDeviceFunction,
  cudaErrorUnsupportedPtxVersion,
  cudaErrorInvalidResourceHandle,
  cudaErrorDevicesUnavailable,
  cudaErrorNotReady,
  cudaErrorStreamCaptureImplicit
};
enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice, cudaMemoryTypeManaged };
using cudaStreamCaptureStatus = int;
constexpr int cudaHostAllocMapped = 0, cudaEnableDefault = 0, cudaStreamNonBlocking = 0, cudaEventDisableTiming = 0,
              cudaMemcpyDefault = 0, cudaLaunchAttributeProgrammaticStreamSerialization = 0,
              cudaFuncAttributeMaxDynamicSharedMemorySize = 0;

// A stream, an event or a graph.
struct Object {
  int device;
  bool follows_default_stream = false;
};
using cudaStream_t = Object*;
using cudaEvent_t = Object*;
using cudaGraph_t = Object*;
using cudaGraphExec_t = Object*;
using cudaGraphNode_t = Object*;

struct dim3 {
  explicit dim3(int length = 1) : x(length) {}
  int x;
};
struct cudaLaunchAttribute {
  int id;
  struct {
    int programmaticStreamSerializationAllowed;
  } val;
};
struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  std::size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute* attrs;
  unsigned numAttrs;
};
struct cudaKernelNodeParams {
  void* func = nullptr;
  dim3 gridDim = dim3(), blockDim = dim3();
  std::size_t sharedMemBytes = 0;
  void** kernelParams = nullptr;
};
struct cudaMemsetParams {
  void* dst;
  int value;
  std::size_t elementSize, width, height;
};

struct cudaDeviceProp {
  const char* name;
  int major, minor, warpSize, multiProcessorCount, maxThreadsPerMultiProcessor, maxThreadsPerBlock;
  std::size_t sharedMemPerBlockOptin;
};
struct cudaPointerAttributes {
  cudaMemoryType type;
  const void* devicePointer;
};

cudaError_t cudaGetLastError();
cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaGetDevice(int* device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, int version, int flags);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer);
cudaError_t cudaMalloc(void** pointer, std::size_t bytes);
cudaError_t cudaFree(void* pointer);
cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, int kind, cudaStream_t stream);
cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t bytes, cudaStream_t stream);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, int flags);
cudaError_t cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t stream);
cudaError_t create(Object** object);
cudaError_t destroy(Object* object);

inline const char* cudaGetErrorString(cudaError_t /*error*/) { return "a failure of the mock"; }
inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int /*device*/) {
  *properties = {"Mock T4", 7, 5, 32, 1, 1024, 1024, 0};
  return cudaSuccess;
}
inline cudaError_t cudaHostAlloc(void** pointer, std::size_t bytes, int /*flags*/) {
  return cudaMalloc(pointer, bytes);
}
inline cudaError_t cudaFreeHost(void* pointer) { return cudaFree(pointer); }
inline cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, int /*flags*/) { return create(stream); }
inline cudaError_t cudaEventCreate(cudaEvent_t* event) { return create(event); }
inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, int /*flags*/) { return create(event); }
inline cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t /*graph*/, int /*flags*/) {
  return create(executable);
}
inline cudaError_t cudaGraphCreate(cudaGraph_t* graph, int /*flags*/) { return create(graph); }
// The mock runs no kernel, and its graphs hold nothing.
constexpr auto succeed = [](const auto&... /*arguments*/) { return cudaSuccess; };
constexpr auto cudaLaunchKernelExC = succeed, cudaGraphAddKernelNode = succeed, cudaGraphAddMemcpyNode1D = succeed,
               cudaGraphAddMemsetNode = succeed, cudaGraphAddDependencies = succeed,
               cudaOccupancyMaxActiveBlocksPerMultiprocessor = succeed;
inline cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/) { return cudaSuccess; }
inline cudaError_t cudaStreamQuery(cudaStream_t /*stream*/) { return cudaSuccess; }
inline cudaError_t cudaEventSynchronize(cudaEvent_t /*event*/) { return cudaSuccess; }
inline cudaError_t cudaEventElapsedTime(float* /*time*/, cudaEvent_t /*from*/, cudaEvent_t /*to*/) {
  return cudaSuccess;
}
inline cudaError_t cudaFuncSetAttribute(const void* /*kernel*/, int /*attribute*/, int /*value*/) {
  return cudaSuccess;
}
inline cudaError_t cudaStreamDestroy(cudaStream_t stream) { return destroy(stream); }
inline cudaError_t cudaEventDestroy(cudaEvent_t event) { return destroy(event); }
inline cudaError_t cudaGraphDestroy(cudaGraph_t graph) { return destroy(graph); }
inline cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) { return destroy(executable); }

}  // namespace mock
// NOLINTEND(readability-identifier-naming)

using namespace mock;  // NOLINT(google-build-using-namespace,google-global-names-in-headers): as the real names are
                       // global
