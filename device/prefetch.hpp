#pragma once

#include "device/kernel.hpp"

namespace cairn {

// Sends for memory that this thread will soon read, without holding a register for it. No result depends on this.
CAIRN_KERNEL void prefetch([[maybe_unused]] const void* address) {
#if defined(__CUDA_ARCH__)
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

}  // namespace cairn
