// Groups of lanes on a GPU: a part of a warp, or a whole thread block.
#pragma once

#include "device/gpu/api.hpp"
#include "device/kernel.hpp"

namespace cairn::CAIRN_VENDOR {

using LaneMask = std::uint64_t;

#if defined(CAIRN_TARGET_CUDA)
constexpr int warp_lanes = 32;

CAIRN_KERNEL unsigned read_lane(LaneMask mask, unsigned word, int lane, int width) {
  return __shfl_sync(static_cast<unsigned>(mask), word, lane, width);
}
CAIRN_KERNEL unsigned read_partner(LaneMask mask, unsigned word, int distance, int width) {
  return __shfl_xor_sync(static_cast<unsigned>(mask), word, distance, width);
}
CAIRN_KERNEL int count_lanes(LaneMask lanes) { return __popc(static_cast<unsigned>(lanes)); }
CAIRN_KERNEL LaneMask vote(LaneMask mask, bool condition) {
  return __ballot_sync(static_cast<unsigned>(mask), condition);
}
CAIRN_KERNEL void sync_lanes(LaneMask mask) { __syncwarp(static_cast<unsigned>(mask)); }

// Calls collective(mask) with a mask that covers the group. A warp runs collectives with different masks one after the
// other, so the groups that have arrived together share one.
template <class Collective>
CAIRN_KERNEL auto with_lanes_of(LaneMask group, const Collective& collective) {
  const auto own = static_cast<unsigned>(group);
  if (own == ~0U) return collective(own);
  const unsigned arrived = __activemask();
  if (__builtin_expect(__all_sync(arrived, (arrived & own) == own), 1)) return collective(arrived);
  return collective(own);
}
#else
// From gfx10 on there are 32 lanes. ROCm 7 has no macro for the number, and the host pass does not use it.
#if defined(__GFX8__) || defined(__GFX9__)
constexpr int warp_lanes = 64;
#else
constexpr int warp_lanes = 32;
#endif

CAIRN_KERNEL unsigned read_lane(LaneMask /*mask*/, unsigned word, int lane, int width) {
  return __shfl(word, lane, width);
}
CAIRN_KERNEL unsigned read_partner(LaneMask /*mask*/, unsigned word, int distance, int width) {
  return __shfl_xor(word, distance, width);
}
CAIRN_KERNEL int count_lanes(LaneMask lanes) { return __popcll(lanes); }
CAIRN_KERNEL LaneMask vote(LaneMask /*mask*/, bool condition) { return __ballot(condition); }
CAIRN_KERNEL void sync_lanes(LaneMask /*mask*/) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

template <class Collective>
CAIRN_KERNEL auto with_lanes_of(LaneMask group, const Collective& collective) {
  return collective(group);
}
#endif

// A value as the 32-bit words that lanes can trade.
template <class T>
struct Words {
  static constexpr int count = (sizeof(T) + 3) / 4;
  unsigned word[count];

  CAIRN_KERNEL static Words of(const T& value) {
    Words words{};
    __builtin_memcpy(words.word, &value, sizeof(T));
    return words;
  }
  CAIRN_KERNEL T value() const {
    T result;
    __builtin_memcpy(&result, word, sizeof(T));
    return result;
  }
};

template <int width>
class WarpGroup : public GroupBase<WarpGroup<width>> {
 public:
  static constexpr bool concurrent = true;

  CAIRN_KERNEL explicit WarpGroup(unsigned char* scratch = nullptr) : scratch_(scratch) {}
  CAIRN_KERNEL static constexpr int size() { return width == whole_warp ? warp_lanes : width; }
  CAIRN_KERNEL static int rank() { return threadIdx.x % size(); }

  template <class T, class Operation>
  CAIRN_KERNEL static T reduce(T value, Operation operation) {
    return with_lanes_of(mask(), [&](LaneMask lanes) {
      CAIRN_UNROLL
      for (int distance = size() / 2; distance > 0; distance /= 2) {
        auto words = Words<T>::of(value);
        CAIRN_UNROLL
        for (int k = 0; k < words.count; ++k) words.word[k] = read_partner(lanes, words.word[k], distance, size());
        value = operation(value, words.value());
      }
      return value;
    });
  }

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  using GroupBase<WarpGroup>::min;
  CAIRN_KERNEL int min(int value) const {
    return size() == warp_lanes ? __reduce_min_sync(~0U, value) : GroupBase<WarpGroup>::min(value);
  }
  using GroupBase<WarpGroup>::sum;
  CAIRN_KERNEL unsigned sum(unsigned value) const {
    return size() == warp_lanes ? __reduce_add_sync(~0U, value) : GroupBase<WarpGroup>::sum(value);
  }
#endif

  template <class T>
  CAIRN_KERNEL static T broadcast(T value, int lane) {
    return with_lanes_of(mask(), [&](LaneMask lanes) {
      auto words = Words<T>::of(value);
      CAIRN_UNROLL
      for (int k = 0; k < words.count; ++k) words.word[k] = read_lane(lanes, words.word[k], lane, size());
      return words.value();
    });
  }

  CAIRN_KERNEL static Tally count_before(bool condition) {
    const LaneMask holds = mask() & with_lanes_of(mask(), [&](LaneMask lanes) { return vote(lanes, condition); });
    return {count_lanes(holds & ((LaneMask{1} << threadIdx.x % warp_lanes) - 1)), count_lanes(holds)};
  }

  CAIRN_KERNEL static Tally sum_before(int number) {
    return with_lanes_of(mask(), [&](LaneMask lanes) {
      Tally tally{0, number};
      CAIRN_UNROLL
      for (int distance = 1; distance < size(); distance *= 2) {
        const auto partner = static_cast<int>(read_partner(lanes, tally.total, distance, size()));
        if ((rank() & distance) != 0) tally.before += partner;
        tally.total += partner;
      }
      return tally;
    });
  }

  CAIRN_KERNEL static void sync() {
    with_lanes_of(mask(), [](LaneMask lanes) { sync_lanes(lanes); });
  }
  CAIRN_KERNEL unsigned char* scratch() const { return scratch_; }

 private:
  CAIRN_KERNEL static LaneMask mask() {
    constexpr LaneMask first_group = ~LaneMask{0} >> (64 - size());
    return size() == warp_lanes ? first_group : first_group << (threadIdx.x % warp_lanes / size() * size());
  }

  unsigned char* scratch_;
};

// The block has whole warps, at most `most_lanes` lanes in all.
template <int most_lanes>
class BlockGroup : public GroupBase<BlockGroup<most_lanes>> {
 public:
  static constexpr bool concurrent = true;

  CAIRN_KERNEL explicit BlockGroup(unsigned char* scratch = nullptr) : scratch_(scratch) {}
  CAIRN_KERNEL static int size() { return blockDim.x; }
  CAIRN_KERNEL static int rank() { return threadIdx.x; }

  template <class T, class Operation>
  CAIRN_KERNEL static T reduce(T value, Operation operation) {
    const Words<T>* of_warps = post(Warp::reduce(value, operation));
    value = of_warps[0].value();
    CAIRN_NO_UNROLL
    for (int other = 1; other < size() / warp_lanes; ++other) value = operation(value, of_warps[other].value());
    return value;
  }

  // Only the leader gets the sum, so the other warps need not stay for it. It may be called once in a kernel.
  template <class T>
  CAIRN_KERNEL static T sum_for_leader(T value) {
    __shared__ Words<T> of_warps[most_lanes / 32];
    value = Warp::reduce(value, Merge{});
    if (Warp::rank() == 0) of_warps[warp()] = Words<T>::of(value);
    sync();
    if (rank() != 0) return value;
    CAIRN_NO_UNROLL
    for (int other = 1; other < size() / warp_lanes; ++other) value = Merge{}(value, of_warps[other].value());
    return value;
  }

  template <class T>
  CAIRN_KERNEL static T broadcast(T value, int lane) {
    return post(Warp::broadcast(value, lane % warp_lanes))[lane / warp_lanes].value();
  }

  CAIRN_KERNEL static Tally count_before(bool condition) { return over_warps(Warp::count_before(condition)); }
  CAIRN_KERNEL static Tally sum_before(int number) { return over_warps(Warp::sum_before(number)); }
  CAIRN_KERNEL static bool any(bool condition) { return __syncthreads_or(condition) != 0; }

  CAIRN_KERNEL static void sync() { __syncthreads(); }
  CAIRN_KERNEL unsigned char* scratch() const { return scratch_; }

 private:
  using Warp = WarpGroup<whole_warp>;

  CAIRN_KERNEL static int warp() { return threadIdx.x / warp_lanes; }

  CAIRN_KERNEL static Tally over_warps(Tally in_warp) {
    const Words<int>* of_warps = post(in_warp.total);
    if constexpr (most_lanes > 256) {
      const Tally warps = Warp::sum_before(Warp::rank() < size() / warp_lanes ? of_warps[Warp::rank()].value() : 0);
      return {in_warp.before + Warp::broadcast(warps.before, warp()), warps.total};
    }
    Tally tally{in_warp.before, 0};
    CAIRN_UNROLL
    for (int other = 0; other < most_lanes / warp_lanes; ++other) {
      const int total = other < size() / warp_lanes ? of_warps[other].value() : 0;
      if (other < warp()) tally.before += total;
      tally.total += total;
    }
    return tally;
  }

  // Shows each warp's value to all, until the next collective.
  template <class T>
  CAIRN_KERNEL static const Words<T>* post(const T& value) {
    __shared__ Words<T> board[most_lanes / 32];
    sync();
    if (Warp::rank() == 0) board[warp()] = Words<T>::of(value);
    sync();
    return board;
  }

  unsigned char* scratch_;
};

template <int width>
using GroupOf = std::conditional_t<width == 1, SingleLane,
                                   std::conditional_t<(width <= whole_warp), WarpGroup<width>, BlockGroup<width>>>;

}  // namespace cairn::CAIRN_VENDOR
