// Hints that shape the loads which nvcc makes. No result depends on them.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

// The same pointer into the device's memory, with its origin hidden. nvcc would else add up its terms again at each
// use, in 64 bits, which triples the instructions of an indexed load.
template <class T>
CAIRN_KERNEL const T* settled(const T* pointer) {
#if defined(__CUDA_ARCH__)
  asm("" : "+l"(pointer));
  __builtin_assume(__isGlobal(pointer));
#endif
  return pointer;
}

// Keeps the loads before it from being put off. To save registers, nvcc would else wait for each in turn.
CAIRN_KERNEL void send_loads() {
#if defined(__CUDA_ARCH__)
  __syncwarp(__activemask());
#endif
}

}  // namespace cairn
