// For a build without CUDA.
#include <cstring>

#include "plugins/amgx_api/memory.hpp"

namespace cairn::amgx {

bool has_cuda_device() { return false; }
cairn_memory memory_of(const void* /*array*/) { return CAIRN_MEMORY_HOST; }
void copy_bytes(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }

}  // namespace cairn::amgx

AMGX_RC AMGX_pin_memory(void* /*array*/, unsigned int /*bytes*/) { return AMGX_RC_OK; }
AMGX_RC AMGX_unpin_memory(void* /*array*/) { return AMGX_RC_OK; }
