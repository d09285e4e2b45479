// Compiled once for each vendor.
#include "device/gpu/api.hpp"
#include "plugins/hypre_api/memory.hpp"

namespace cairn::CAIRN_VENDOR {
namespace {

#ifdef CAIRN_TARGET_CUDA
constexpr const char* backend = "cuda:current";
#else
constexpr const char* backend = "hip:current";
#endif

bool succeeds(Result result) {
  if (result != success) forget_failure();
  return result == success;
}

bool holds(const void* array) {
#ifdef CAIRN_TARGET_CUDA
  cudaPointerAttributes found{};
  return succeeds(cudaPointerGetAttributes(&found, array)) && found.type == cudaMemoryTypeDevice;
#else
  hipMemoryType type{};
  return succeeds(hipPointerGetAttribute(&type, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, const_cast<void*>(array))) &&
         type == hipMemoryTypeDevice;
#endif
}

void wait() { check(CAIRN_GPU(StreamSynchronize)(nullptr), "the program's queued work"); }

void copy(void* to, const void* from, std::size_t bytes) {
  check(CAIRN_GPU(Memcpy)(to, from, bytes, CAIRN_GPU(MemcpyDefault)), "a copy");
  wait();
}

void clear(void* array, std::size_t bytes) {
  check(CAIRN_GPU(Memset)(array, 0, bytes), "filling memory");
  wait();
}

void* allocate(std::size_t bytes) {
  void* array = nullptr;
  return succeeds(CAIRN_GPU(Malloc)(&array, bytes)) ? array : nullptr;
}

void release(void* array) { succeeds(CAIRN_GPU(Free)(array)); }

std::string name() {
  int device = 0;
  DeviceProperties properties{};
  check(CAIRN_GPU(GetDevice)(&device), "finding the current device");
  check(CAIRN_GPU(GetDeviceProperties)(&properties, device), "reading the device's properties");
  return properties.name;
}

}  // namespace

const hypre_api::MemorySpace* find_memory() {
  static const hypre_api::MemorySpace space{backend, holds, wait, copy, clear, allocate, release, name};
  int devices = 0;
  return succeeds(CAIRN_GPU(GetDeviceCount)(&devices)) && devices > 0 ? &space : nullptr;
}

}  // namespace cairn::CAIRN_VENDOR
