// Which device a thread has made current, and which one holds a pointer.
#pragma once

#include "device/cuda/api.hpp"
#include "device/gpu/vendors.hpp"

namespace cairn::cuda {

// The runtime cannot tell a thread that has chosen device 0 from one that has chosen none, nor return to none. The
// driver can. Its calls are looked up so that the library loads on machines without one.
class DriverContexts {
 public:
  static const DriverContexts& get() {
    static const DriverContexts calls;
    return calls;
  }

  bool none_is_current() const {
    void* context = nullptr;
    return get_current_ != nullptr && get_current_(&context) == 0 && context == nullptr;
  }
  void make_none_current() const { set_current_(nullptr); }

 private:
  template <class Function>
  static Function* find(const char* name) {
    void* function = nullptr;
#if CUDART_VERSION >= 12050
    const cudaError_t result = cudaGetDriverEntryPointByVersion(name, &function, 12000, cudaEnableDefault);
#else
    const cudaError_t result = cudaGetDriverEntryPoint(name, &function, cudaEnableDefault);
#endif
    return result == cudaSuccess ? reinterpret_cast<Function*>(function) : nullptr;
  }

  int (*get_current_)(void**) = find<int(void**)>("cuCtxGetCurrent");
  int (*set_current_)(void*) = find<int(void*)>("cuCtxSetCurrent");
};

inline cudaError_t find_current_device(int* device) {
  *device = no_device;
  return DriverContexts::get().none_is_current() ? cudaSuccess : cudaGetDevice(device);
}

// Since CUDA 12, choosing a device opens a context of about 0.5 GB on it, so "none" must not become device 0.
inline cudaError_t make_current(int device) {
  if (device != no_device) return cudaSetDevice(device);
  DriverContexts::get().make_none_current();
  return cudaSuccess;
}

constexpr bool knows_if_none_is_current = true;

inline cudaError_t find_pointer_kind(PointerKind* kind, const void* pointer) {
  cudaPointerAttributes attributes{};
  const cudaError_t result = cudaPointerGetAttributes(&attributes, pointer);
  if (attributes.type == cudaMemoryTypeHost) *kind = PointerKind::pinned;
  if (attributes.type == cudaMemoryTypeManaged) *kind = PointerKind::device;
  // Another device's memory has an address here only if the program has enabled peer access.
  if (attributes.type == cudaMemoryTypeDevice) {
    *kind = attributes.devicePointer != nullptr ? PointerKind::device : PointerKind::other_device;
  }
  return result;
}

}  // namespace cairn::cuda
