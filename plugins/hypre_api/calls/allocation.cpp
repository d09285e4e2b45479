// A program's own arrays, on the host or on the device.
#include <cstdint>

#include "_hypre_utilities.h"
#include "plugins/hypre_api/state.hpp"

using namespace cairn;
using namespace cairn::hypre_api;

namespace {

void* allocate(std::size_t count, std::size_t item_bytes, HYPRE_MemoryLocation location) {
  if (count == 0 || item_bytes == 0) return nullptr;
  void* const array = count <= PTRDIFF_MAX / item_bytes ? memory_at(location).allocate(count * item_bytes) : nullptr;
  if (array == nullptr)
    throw Error(Status::out_of_memory, "there is no room for ", count, " times ", item_bytes, " bytes");
  return array;
}

// The policy may have changed since the array was made.
const MemorySpace& memory_of(const void* array, HYPRE_MemoryLocation location) {
  return location == HYPRE_MEMORY_DEVICE && device_memory().holds(array) ? device_memory() : host_memory();
}

}  // namespace

void* hypre_MAlloc(size_t bytes, HYPRE_MemoryLocation location) {
  void* array = nullptr;
  guard(__func__, [&] { array = allocate(1, bytes, checked_location(location, 2)); });
  return array;
}

void* hypre_CAlloc(size_t count, size_t item_bytes, HYPRE_MemoryLocation location) {
  void* array = nullptr;
  guard(__func__, [&] {
    array = allocate(count, item_bytes, checked_location(location, 3));
    if (array != nullptr) memory_at(location).clear(array, count * item_bytes);
  });
  return array;
}

void hypre_Free(void* array, HYPRE_MemoryLocation location) {
  if (array != nullptr) guard(__func__, [&] { memory_of(array, location).release(array); });
}

void hypre_Memcpy(void* to, const void* from, size_t bytes, HYPRE_MemoryLocation to_location,
                  HYPRE_MemoryLocation from_location) {
  if (bytes == 0) return;
  guard(__func__, [&] {
    if (to == nullptr || from == nullptr) throw BadArgument(to == nullptr ? 1 : 2, "is null");
    const bool on_host = to_location != HYPRE_MEMORY_DEVICE && from_location != HYPRE_MEMORY_DEVICE;
    (on_host ? host_memory() : device_memory()).copy(to, from, bytes);
  });
}
