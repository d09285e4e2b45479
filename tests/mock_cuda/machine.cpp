#include "tests/mock_cuda/machine.hpp"

#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>

namespace mock {

Machine machine;

namespace {

cudaError_t fail(cudaError_t error) { return machine.last_error = error; }

// A call that needs a context opens that of device 0 if none is bound.
cudaError_t need_context() { return machine.current < 0 ? cudaSetDevice(0) : cudaSuccess; }

int get_current(void** context) {
  *context = machine.current < 0 ? nullptr : &machine;
  return 0;
}

int set_current(void* context) {
  if (context == nullptr) machine.current = -1;
  return 0;
}

}  // namespace

cudaError_t cudaGetLastError() { return std::exchange(machine.last_error, cudaSuccess); }

cudaError_t cudaGetDeviceCount(int* count) {
  *count = machine.devices;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = machine.current < 0 ? 0 : machine.current;
  return cudaSuccess;
}

// Since CUDA 12 it opens the context at once.
cudaError_t cudaSetDevice(int device) {
  if (machine.taken.count(device) > 0) return fail(cudaErrorDevicesUnavailable);
  machine.opened.insert(machine.current = device);
  return cudaSuccess;
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, int /*version*/, int /*flags*/) {
  const bool gets = std::string_view(name) == "cuCtxGetCurrent";
  *function = gets ? reinterpret_cast<void*>(get_current) : reinterpret_cast<void*>(set_current);
  return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  const auto found = machine.allocations.find(pointer);
  if (found == machine.allocations.end()) return cudaSuccess;
  *attributes = {cudaMemoryTypeDevice, found->second == machine.current || machine.has_peer_access ? pointer : nullptr};
  return cudaSuccess;
}

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
  if (const cudaError_t error = need_context()) return error;
  machine.allocations[*pointer = std::malloc(bytes)] = machine.current;
  return cudaSuccess;
}

cudaError_t cudaFree(void* pointer) {
  machine.allocations.erase(pointer);
  std::free(pointer);
  return need_context();
}

cudaError_t create(Object** object) {
  if (const cudaError_t error = need_context()) return error;
  *object = new Object{machine.current};
  return cudaSuccess;
}

cudaError_t destroy(Object* object) {
  delete object;
  return need_context();
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, int /*kind*/, cudaStream_t /*stream*/) {
  std::memcpy(to, from, bytes);
  return need_context();
}

cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t bytes, cudaStream_t /*stream*/) {
  std::memset(to, byte, bytes);
  return need_context();
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  if (stream != nullptr && stream->device != event->device) return fail(cudaErrorInvalidResourceHandle);
  machine.default_stream_was_touched |= stream == nullptr;
  event->follows_default_stream = stream == nullptr;
  return need_context();
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* /*status*/) {
  return stream == nullptr && machine.program_captures ? fail(cudaErrorStreamCaptureImplicit) : need_context();
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, int /*flags*/) {
  stream->follows_default_stream = event->follows_default_stream;
  return need_context();
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t /*graph*/, cudaStream_t /*stream*/) {
  ++machine.graph_launches;
  return need_context();
}

}  // namespace mock
