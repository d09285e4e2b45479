// The memory in which a program keeps its arrays. Programs that were written for hypre fill them on the default stream.
#pragma once

#include <cstddef>
#include <string>

namespace cairn::hypre_api {

struct MemorySpace {
  // As cairn_context_create names the device on which new arrays lie.
  const char* backend;
  // Whether the array is a GPU's, and out of the host's reach.
  bool (*holds)(const void* array);
  // For the default stream.
  void (*wait)();
  // Either array may be the host's. It waits for the default stream, and for the copy.
  void (*copy)(void* to, const void* from, std::size_t bytes);
  void (*clear)(void* array, std::size_t bytes);
  // Null if there is no room.
  void* (*allocate)(std::size_t bytes);
  void (*release)(void* array);
  // Of the current GPU; empty for the host.
  std::string (*name)();
};

const MemorySpace& host_memory();
// That of the GPU which Cairn takes, or the host's if there is none.
const MemorySpace& device_memory();

}  // namespace cairn::hypre_api

// Null if the vendor has no GPU here.
namespace cairn::cuda {
const hypre_api::MemorySpace* find_memory();
}
namespace cairn::hip {
const hypre_api::MemorySpace* find_memory();
}
