// Compiled once for each vendor.
#include "plugins/hypre_api/device_copy.hpp"

#include "device/gpu/api.hpp"

namespace cairn::CAIRN_VENDOR {

void copy_on_default_stream(void* to, const void* from, std::size_t bytes) {
  check(CAIRN_GPU(Memcpy)(to, from, bytes, CAIRN_GPU(MemcpyDefault)), "a copy");
  check(CAIRN_GPU(StreamSynchronize)(nullptr), "a copy");
}

}  // namespace cairn::CAIRN_VENDOR
