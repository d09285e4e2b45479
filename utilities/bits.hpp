#pragma once

#include "utilities/types.hpp"

namespace cairn {

// How many bits the numbers from 0 to `largest` need; at least one.
constexpr int bits_up_to(Count largest) {
  int bits = 1;
  while (largest >> bits > 0) ++bits;
  return bits;
}

}  // namespace cairn
