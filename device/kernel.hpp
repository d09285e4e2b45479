// What a kernel may use. A kernel is a struct of pointers and numbers, written once for all back ends:
//
//   CAIRN_KERNEL void operator()(Index item) const;                   one thread an item
//
//   using Widths = Lanes<1, 4, 32>;                                   a group of lanes a row
//   template <class Group> CAIRN_KERNEL void operator()(Group lanes, Index row) const;
//
// A kernel that declares `using Total = T;` returns a T from every lane, and the launch merges them all in a fixed
// order: numbers by +, structs by `merge(other)`, starting from T{}.
// A kernel that declares `static constexpr bool uses_scratch = true;` may call lanes.scratch().
//
// A Group has the members below. All its lanes must reach each collective, and only sync() orders memory.
//
//   size(), rank(), leader()    how many lanes, which one this is, and whether it is the first
//   share(range)                this lane's part of a range, for a for loop
//   reduce(value, operation)    collective; also sum, max, min and any; every lane gets the same bits
//   broadcast(value, lane)      collective
//   count_before(condition)     collective: in how many earlier lanes it holds, and in how many in all
//   sum_before(number)          collective: the sum over earlier lanes, and over all
//   sync()                      collective: earlier writes of the group become visible to it
//   scratch()                   the group's own bytes, 16-byte aligned, with undefined content at each row's start
//   Group::concurrent           false if there is one lane only
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "utilities/types.hpp"

#if defined(__HIPCC__)
#include <hip/hip_runtime.h>
#endif

// CAIRN_KERNEL marks code that runs within a kernel, and CAIRN_ANYWHERE code that drivers call too.
#if defined(__CUDACC__) || defined(__HIPCC__)
#define CAIRN_GPU_COMPILER 1
#define CAIRN_KERNEL __device__ __forceinline__
#define CAIRN_ANYWHERE __host__ __device__ __forceinline__
#define CAIRN_UNROLL _Pragma("unroll")
#define CAIRN_NO_UNROLL _Pragma("unroll 1")
#else
#define CAIRN_GPU_COMPILER 0
#define CAIRN_KERNEL inline
#define CAIRN_ANYWHERE inline
#define CAIRN_UNROLL _Pragma("GCC unroll 8")
#define CAIRN_NO_UNROLL
#endif

namespace cairn {

// The group sizes for which a kernel is compiled, ascending: powers of two up to 1024, or whole_warp in the place of
// 32. A launch takes the first that covers its request, else the last. A group wider than a warp is a thread block.
template <int... widths>
struct Lanes {};

// A request for all lanes of a warp or wavefront, whether those are 32 or 64.
constexpr int whole_warp = 48;

template <class T>
CAIRN_ANYWHERE constexpr T larger(T a, T b) {
  return a < b ? b : a;
}
template <class T>
CAIRN_ANYWHERE constexpr T smaller(T a, T b) {
  return b < a ? b : a;
}
template <class T>
CAIRN_ANYWHERE constexpr T divide_up(T dividend, T divisor) {
  return (dividend + divisor - 1) / divisor;
}

template <class To, class From>
CAIRN_ANYWHERE To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  __builtin_memcpy(&to, &from, sizeof(To));
  return to;
}

CAIRN_ANYWHERE bool is_finite(double value) { return (bit_cast<std::uint64_t>(value) >> 52 & 0x7ff) != 0x7ff; }

// The indices first, first + stride, ... below last.
struct Range {
  Index first, last;
  Index stride = 1;

  struct Iterator {
    Index index, stride;
    CAIRN_ANYWHERE Index operator*() const { return index; }
    CAIRN_ANYWHERE void operator++() { index += stride; }
    CAIRN_ANYWHERE bool operator!=(Index end) const { return index < end; }
  };
  CAIRN_ANYWHERE Iterator begin() const { return {first, stride}; }
  CAIRN_ANYWHERE Index end() const { return last; }
  CAIRN_ANYWHERE Index size() const { return last - first; }
};

// The first place in an ascending run whose key is not below `key`.
template <class Keys, class Key>
CAIRN_ANYWHERE Index first_not_below(const Keys& keys, Range run, Key key) {
  while (run.first < run.last) {
    const Index middle = run.first + run.size() / 2;
    if (keys[middle] < key) {
      run.first = middle + 1;
    } else {
      run.last = middle;
    }
  }
  return run.first;
}

// Four indices that are read or written as one.
struct __attribute__((aligned(16), may_alias)) Quad {
  Index at[4];
};

struct Tally {
  int before, total;
};

struct Merge {
  template <class T>
  CAIRN_ANYWHERE T operator()(T a, const T& b) const {
    if constexpr (std::is_arithmetic_v<T>) {
      a += b;
    } else {
      a.merge(b);
    }
    return a;
  }
};

// Totals for kernels that look for one number.
template <class T>
struct Largest {
  T value = 0;
  CAIRN_ANYWHERE void merge(const Largest& other) { value = larger(value, other.value); }
};
struct FirstIndex {
  static constexpr Index none = INT32_MAX;
  Index index = none;
  CAIRN_ANYWHERE bool found() const { return index != none; }
  CAIRN_ANYWHERE void merge(const FirstIndex& other) { index = smaller(index, other.index); }
};

// The members of a Group that follow from size(), rank() and reduce().
template <class Group>
class GroupBase {
 public:
  CAIRN_KERNEL bool leader() const { return self().rank() == 0; }
  CAIRN_KERNEL Range share(Range range) const { return {range.first + self().rank(), range.last, self().size()}; }
  template <class T>
  CAIRN_KERNEL T sum(T value) const {
    return self().reduce(value, Merge{});
  }
  template <class T>
  CAIRN_KERNEL T max(T value) const {
    return self().reduce(value, [](T a, T b) { return larger(a, b); });
  }
  template <class T>
  CAIRN_KERNEL T min(T value) const {
    return self().reduce(value, [](T a, T b) { return smaller(a, b); });
  }
  CAIRN_KERNEL bool any(bool condition) const { return self().count_before(condition).total != 0; }

 private:
  CAIRN_KERNEL const Group& self() const { return static_cast<const Group&>(*this); }
};

// The group of the host back end, and of a GPU thread that has a row to itself.
class SingleLane : public GroupBase<SingleLane> {
 public:
  static constexpr bool concurrent = false;

  CAIRN_KERNEL explicit SingleLane(unsigned char* scratch = nullptr) : scratch_(scratch) {}
  CAIRN_KERNEL static constexpr int size() { return 1; }
  CAIRN_KERNEL static constexpr int rank() { return 0; }
  template <class T, class Operation>
  CAIRN_KERNEL static T reduce(T value, Operation /*operation*/) {
    return value;
  }
  template <class T>
  CAIRN_KERNEL static T broadcast(T value, int /*lane*/) {
    return value;
  }
  CAIRN_KERNEL static Tally count_before(bool condition) { return {0, condition ? 1 : 0}; }
  CAIRN_KERNEL static Tally sum_before(int number) { return {0, number}; }
  CAIRN_KERNEL static void sync() {}
  CAIRN_KERNEL unsigned char* scratch() const { return scratch_; }

 private:
  unsigned char* scratch_;
};

}  // namespace cairn
