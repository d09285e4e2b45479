// Ways to shape the loads of a GPU. No result depends on them.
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

// Calls use(k, load(k)) for each k of a range. The loads of a batch go out together, before the first is needed.
template <int batch_on_gpu, class Load, class Use>
CAIRN_KERNEL void in_batches(Range range, const Load& load, const Use& use) {
  using Loaded = decltype(load(Index{}));
  constexpr int batch = CAIRN_GPU_COMPILER ? batch_on_gpu : 1;
  CAIRN_NO_UNROLL
  for (Index first = range.first; first < range.last; first += batch * range.stride) {
    Loaded loaded[batch];
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) {
      const Index k = first + b * range.stride;
      loaded[b] = k < range.last ? load(k) : Loaded{};
    }
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) {
      if (const Index k = first + b * range.stride; k < range.last) use(k, loaded[b]);
    }
  }
}

}  // namespace cairn
