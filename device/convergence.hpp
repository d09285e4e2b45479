// Keeping the lanes of a warp together. This is only for speed: no result depends on it.
#pragma once

#include "device/atomic.hpp"

namespace cairn {

// After a loop that holds an atomic, NVIDIA's hardware lets the lanes that finish early run ahead, and then executes
// all that follows once for each fragment of the warp. The two calls below join the fragments. Every group of the warp
// must make them equally often, so the launch must have a multiple of `groups_in_warp` rows.
constexpr Index groups_in_warp = 8;

template <class Group>
CAIRN_KERNEL void rejoin_warp(Group /*lanes*/) {
#if defined(__CUDACC__)
  if constexpr (Group::concurrent) __syncwarp();
#endif
}

// For the test of a loop whose body does nothing in a lane that has finished.
template <class Group>
CAIRN_KERNEL bool warp_goes_on(Group /*lanes*/, bool unfinished) {
#if defined(__CUDACC__)
  if constexpr (Group::concurrent) unfinished = __any_sync(~0U, unfinished);
#endif
  return unfinished;
}

#if defined(__CUDACC__)
// Half a warp, as far as copying and sorting need a group.
struct HalfWarp {
  static constexpr int lanes = 16;

  CAIRN_KERNEL static Range share(Range range) {
    return {range.first + static_cast<Index>(threadIdx.x % lanes), range.last, lanes};
  }
  CAIRN_KERNEL static void sync() { __syncwarp(0xffffU << (threadIdx.x & lanes)); }
};
#endif

// For a lane that has a job to itself. Where a whole warp has come, its halves do their lanes' jobs together, one after
// the other, so that their writes fill whole sectors. A job may point into its lane's scratch.
template <class Job, class Work>
CAIRN_KERNEL void pool_jobs(const Job& own, const Work& work) {
#if defined(__CUDACC__)
  if (__activemask() == ~0U) {
    struct Words {
      unsigned at[sizeof(Job) / 4];
    };
    __syncwarp();
    CAIRN_NO_UNROLL
    for (int lane = 0; lane < HalfWarp::lanes; ++lane) {
      auto words = bit_cast<Words>(own);
      CAIRN_UNROLL
      for (unsigned& word : words.at) word = __shfl_sync(~0U, word, lane, HalfWarp::lanes);
      work(HalfWarp(), bit_cast<Job>(words));
    }
    return __syncwarp();
  }
#endif
  work(SingleLane(), own);
}

// As count_up(), for counts that neighbouring rows share. The lanes of a warp that name the same one make one request.
template <bool answers, class Group>
CAIRN_KERNEL Index count_up_together([[maybe_unused]] Group lanes, Index* count) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  const unsigned arrived = __activemask();
  const unsigned peers = __match_any_sync(arrived, static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(count) / 4));
  const int ahead = __popc(peers & ~(~0U << threadIdx.x % 32));
  const Index first = ahead == 0 ? atomic_add(count, __popc(peers)) : 0;
  return answers ? __shfl_sync(arrived, first, __ffs(peers) - 1) + ahead : 0;
#else
  return count_up(lanes, count);
#endif
}

// Takes `amount` places from a counter that many share, and returns the first. A whole warp makes one request, and
// its lanes get consecutive places.
CAIRN_KERNEL Count claim_places(Count* counter, Index amount) {
#if defined(__CUDACC__)
  if (__activemask() == ~0U) {
    const unsigned lane = threadIdx.x % 32;
    Index through = amount;
    CAIRN_UNROLL
    for (unsigned distance = 1; distance < 32; distance *= 2) {
      const Index earlier = __shfl_up_sync(~0U, through, distance);
      if (lane >= distance) through += earlier;
    }
    const Count first = lane == 31 && through > 0 ? atomic_add(counter, Count{through}) : 0;
    return __shfl_sync(~0U, first, 31) + (through - amount);
  }
#endif
  return amount == 0 ? 0 : atomic_add(counter, Count{amount});
}

}  // namespace cairn
