// Small pieces of arithmetic that give the same bits on every back end.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

// Pseudo-random bits that depend on the key alone, so not on the partition or the order of work.
CAIRN_ANYWHERE std::uint32_t scramble(std::uint64_t key) {
  auto bits = static_cast<std::uint32_t>(key) + static_cast<std::uint32_t>(key >> 32) * 0x9e3779b1U + 0x7f4a7c15U;
  bits = (bits ^ bits >> 16) * 0x85ebca6bU;
  bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
  return bits ^ bits >> 16;
}

// Maps 32 bits to a number below `range`.
CAIRN_KERNEL Index scale_down(std::uint32_t bits, Index range) {
#if CAIRN_GPU_COMPILER
  return static_cast<Index>(__umulhi(bits, range));
#else
  return static_cast<Index>(std::uint64_t{bits} * range >> 32);
#endif
}

// In [-1, 1).
CAIRN_ANYWHERE double noise(std::uint64_t key) { return static_cast<std::int32_t>(scramble(key)) * 0x1p-31; }

// The e with 2^e <= |value| < 2^(e + 1), held within the range in which 2^e and 2^-e are both normal.
CAIRN_ANYWHERE int exponent_of(double value) {
  const int exponent = static_cast<int>(bit_cast<std::uint64_t>(value) >> 52 & 0x7ff) - 1023;
  return smaller(larger(exponent, -1022), 1022);
}

CAIRN_ANYWHERE double power_of_two(int exponent) {
  return bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

// One of the `length` consecutive numbers that make up a run.
CAIRN_KERNEL Index draw_from_run(Index run, Index length) {
  return run * length + static_cast<Index>(scramble(run) % length);
}

}  // namespace cairn
