// Tasks of one launch that wait for each other. They are numbered so that each comes after all that it waits for, and
// a group draws its number as a ticket once it runs. Whatever a group waits for is therefore held by a group that runs
// too, and no order in which the device starts groups can deadlock.
//
// A group must be a warp or wider: lanes in lockstep cannot wait for each other.
#pragma once

#include <thread>

#include "device/atomic.hpp"

namespace cairn {

// On a cache line of its own, so that those who watch one do not hold up the others.
struct alignas(128) TaskCounter {
  Index value;
};

// Collective. The counter starts at 0.
template <class Group>
CAIRN_KERNEL Index draw_ticket(Group lanes, TaskCounter* tickets) {
  return lanes.broadcast(lanes.leader() ? atomic_add(&tickets->value, 1) : 0, 0);
}

// Collective. Returns once the counter is 0. The group then sees all that was written before each count_down().
template <class Group>
CAIRN_KERNEL void await_zero(Group lanes, const TaskCounter* counter) {
  if (lanes.leader()) {
#if CAIRN_GPU_COMPILER
    while (*static_cast<const volatile Index*>(&counter->value) != 0) {
#if defined(__HIPCC__)
      __builtin_amdgcn_s_sleep(2);
#elif __CUDA_ARCH__ >= 700
      __nanosleep(64);
#endif
    }
    __threadfence();
#else
    while (__atomic_load_n(&counter->value, __ATOMIC_ACQUIRE) != 0) std::this_thread::yield();
#endif
  }
  lanes.sync();
}

// Collective. Takes 1 from each of some counters.
template <class Group>
CAIRN_KERNEL void count_down(Group lanes, TaskCounter* counters, Range which) {
  lanes.sync();
  for (const Index k : lanes.share(which)) {
#if CAIRN_GPU_COMPILER
    __threadfence();
    atomic_add(&counters[k].value, -1);
#else
    __atomic_fetch_sub(&counters[k].value, 1, __ATOMIC_RELEASE);
#endif
  }
}

}  // namespace cairn
