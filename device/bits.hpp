// The set bits of a word.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

CAIRN_KERNEL int count_bits(std::uint32_t word) {
#if CAIRN_GPU_COMPILER
  return __popc(word);
#else
  return __builtin_popcount(word);
#endif
}

// The place of the lowest, or -1 if there is none.
CAIRN_KERNEL int lowest_bit(std::uint32_t word) {
#if CAIRN_GPU_COMPILER
  return static_cast<int>(__ffs(static_cast<int>(word))) - 1;
#else
  return __builtin_ffs(static_cast<int>(word)) - 1;
#endif
}

CAIRN_KERNEL std::uint32_t without_lowest_bits(std::uint32_t word, int count) {
  for (int k = 0; k < count; ++k) word &= word - 1;
  return word;
}

}  // namespace cairn
