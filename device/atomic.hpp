// Relaxed atomics for kernels. There are none on floating point, whose sums would depend on the order of arrival.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

// Returns the former value.
template <class Integer>
CAIRN_KERNEL Integer atomic_add(Integer* target, Integer amount) {
#if CAIRN_GPU_COMPILER
  using Word = std::conditional_t<sizeof(Integer) == 8, unsigned long long, unsigned>;
  return static_cast<Integer>(atomicAdd(reinterpret_cast<Word*>(target), static_cast<Word>(amount)));
#else
  return __atomic_fetch_add(target, amount, __ATOMIC_RELAXED);
#endif
}

// Adds one to a count that all groups share, and returns its former value. The host has a cheaper form.
template <class Group>
CAIRN_KERNEL Index count_up(Group /*lanes*/, Index* count) {
  return atomic_add(count, 1);
}

// Stores `desired` if the target holds `expected`. Returns the former value.
template <class Integer>
CAIRN_KERNEL Integer atomic_compare_swap(Integer* target, Integer expected, Integer desired) {
#if CAIRN_GPU_COMPILER
  return atomicCAS(target, expected, desired);
#else
  __atomic_compare_exchange_n(target, &expected, desired, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
#endif
}

// For a word that other threads may write in the same launch, where the old and the new value both serve.
template <class Integer>
CAIRN_KERNEL std::remove_volatile_t<Integer> relaxed_load(const Integer* source) {
#if CAIRN_GPU_COMPILER
  return *source;
#else
  return __atomic_load_n(source, __ATOMIC_RELAXED);
#endif
}

template <class Integer>
CAIRN_KERNEL void relaxed_store(Integer* target, Integer value) {
#if CAIRN_GPU_COMPILER
  *target = value;
#else
  __atomic_store_n(target, value, __ATOMIC_RELAXED);
#endif
}

}  // namespace cairn
