#include "plugins/hypre_api/memory.hpp"

#include <cstdlib>
#include <cstring>

namespace cairn::hypre_api {
namespace {

const MemorySpace& find_device_memory() {
#ifdef CAIRN_HAS_CUDA
  if (const MemorySpace* found = cuda::find_memory()) return *found;
#endif
#ifdef CAIRN_HAS_HIP
  if (const MemorySpace* found = hip::find_memory()) return *found;
#endif
  return host_memory();
}

}  // namespace

const MemorySpace& host_memory() {
  static const MemorySpace space{"host",
                                 [](const void*) { return false; },
                                 [] {},
                                 [](void* to, const void* from, std::size_t bytes) { std::memmove(to, from, bytes); },
                                 [](void* array, std::size_t bytes) { std::memset(array, 0, bytes); },
                                 std::malloc,
                                 std::free,
                                 [] { return std::string(); }};
  return space;
}

const MemorySpace& device_memory() {
  static const MemorySpace& space = find_device_memory();
  return space;
}

}  // namespace cairn::hypre_api
