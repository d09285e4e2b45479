#pragma once

#include "device/kernel.hpp"

namespace cairn {

// std::swap is not for kernels before C++20.
template <class T>
CAIRN_KERNEL void swap_values(T& a, T& b) {
  const T former = a;
  a = b;
  b = former;
}

}  // namespace cairn
