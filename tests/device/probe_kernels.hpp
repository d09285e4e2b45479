// Kernels that exercise each feature of device/kernel.hpp, and some that misuse one.
#pragma once

#include <cstdint>

#include "device/atomic.hpp"
#include "device/kernel.hpp"

namespace cairn::probe {

using EveryWidth = Lanes<1, 2, 8, whole_warp, 128>;
constexpr int widest = 128;

// Scattered over -50 to 50.
CAIRN_ANYWHERE int sample(Index row, Index place) { return (row % 101 * 31 + place % 101 * 17) % 101 - 50; }

// A total of mixed members that is larger than any register.
struct Moments {
  double squares = 0;
  Count sum = 0;
  int count = 0;

  CAIRN_ANYWHERE static Moments of(int value) { return {1.0 * value * value, value, 1}; }
  CAIRN_ANYWHERE void merge(const Moments& other) {
    squares += other.squares;
    sum += other.sum;
    count += other.count;
  }
};

// What one lane saw.
struct Observation {
  int size;
  bool leader, any_high;
  int sum, largest, smallest;
  unsigned bits;
  double thirds;
  Count from_one_lane;
  Tally positive, running;
  Moments moments;
};

struct ObserveCollectives {
  using Widths = EveryWidth;
  Observation* observations;  // `widest` for each row

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const int own = sample(row, lanes.rank());
    Observation& seen = observations[row * widest + lanes.rank()];
    seen.size = lanes.size();
    seen.leader = lanes.leader();
    seen.any_high = lanes.any(own > 48);
    seen.sum = lanes.sum(own);
    seen.largest = lanes.max(own);
    seen.smallest = lanes.min(own);
    seen.bits = lanes.reduce(static_cast<unsigned>(own), [](unsigned a, unsigned b) { return a ^ b; });
    seen.thirds = lanes.sum(own / 3.0);
    seen.from_one_lane = lanes.broadcast(own * (Count{1} << 33), row % lanes.size());
    seen.positive = lanes.count_before(own > 0);
    seen.running = lanes.sum_before(own);
    seen.moments = lanes.sum(Moments::of(own));
  }
};

// Keeps the positive ones of a row's first `row % longest` samples, in order. Rows take different numbers of rounds,
// and every third leaves at once, so groups that share a warp part ways.
struct KeepPositive {
  using Widths = EveryWidth;
  static constexpr Index longest = 300;
  int* kept;  // `longest` for each row

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    if (row % 3 == 0) return;
    Index next = row * longest;
    for (Index first = 0; first < row % longest; first += lanes.size()) {
      const Index place = first + lanes.rank();
      const bool keep = place < row % longest && sample(row, place) > 0;
      const Tally tally = lanes.count_before(keep);
      if (keep) kept[next + tally.before] = sample(row, place);
      next += tally.total;
    }
  }
};

// Fills the scratch, and counts the words that another lane does not find there.
template <bool syncs>
struct ReadOthersScratch {
  using Widths = EveryWidth;
  using Total = Count;
  static constexpr bool uses_scratch = true;
  Index words;

  template <class Group>
  CAIRN_KERNEL Count operator()(Group lanes, Index row) const {
    auto* table = reinterpret_cast<int*>(lanes.scratch());
    for (const Index i : lanes.share({0, words})) table[i] = row ^ (i << 12);
    if (syncs) lanes.sync();
    Count wrong = reinterpret_cast<std::uintptr_t>(table) % 16 == 0 ? 0 : 1;
    for (const Index i : lanes.share({1, words + 1})) wrong += table[i % words] == (row ^ (i % words << 12)) ? 0 : 1;
    return wrong;
  }
};

struct ItemMoments {
  using Total = Moments;

  CAIRN_KERNEL Moments operator()(Index item) const { return Moments::of(sample(item, 0)); }
};

// Over the first `row % 200` samples of each row.
struct RowMoments {
  using Widths = EveryWidth;
  using Total = Moments;

  template <class Group>
  CAIRN_KERNEL Moments operator()(Group lanes, Index row) const {
    Moments moments;
    for (const Index place : lanes.share({0, row % 200})) moments.merge(Moments::of(sample(row, place)));
    return moments;
  }
};

// The sum of 1 / (i (i + 1)) from i = 1, which telescopes.
struct Telescope {
  using Total = double;

  CAIRN_KERNEL double operator()(Index item) const { return 1 / ((item + 1.0) * (item + 2.0)); }
};

struct FindMultiple {
  using Total = FirstIndex;
  Index divisor;

  CAIRN_KERNEL FirstIndex operator()(Index item) const {
    return item > 0 && item % divisor == 0 ? FirstIndex{item} : FirstIndex{};
  }
};

struct Add {
  Index* numbers;
  Index amount;

  CAIRN_KERNEL void operator()(Index item) const { numbers[item] += amount; }
};

// Each item draws a ticket, and tries to claim one prize.
struct Race {
  using Total = int;
  Count* counter;
  Index* tickets;
  Index* prize;

  CAIRN_KERNEL int operator()(Index item) const {
    tickets[item] = static_cast<Index>(atomic_add(counter, Count{1}));
    return atomic_compare_swap(prize, 0, item + 1) == 0 ? 1 : 0;
  }
};

enum class Fault { none, early_exit, other_collective, other_branch, scattered_broadcast, past_scratch, stale_scratch };

// For the emulator only: a GPU could hang.
struct Misbehave {
  using Widths = Lanes<whole_warp>;
  using Total = double;
  static constexpr bool uses_scratch = true;
  static constexpr int scratch_bytes = 32;
  Fault fault;

  template <class Group>
  CAIRN_KERNEL double operator()(Group lanes, Index row) const {
    const bool culprit = row == 1 && lanes.rank() == 2;
    auto* table = reinterpret_cast<double*>(lanes.scratch());
    if (culprit && fault == Fault::early_exit) return 0;
    if (culprit && fault == Fault::other_collective) return lanes.any(true) ? 1 : 0;
    if (culprit && fault == Fault::other_branch) return lanes.sum(2.0);
    if (culprit && fault == Fault::past_scratch) lanes.scratch()[scratch_bytes] = 0;
    const double inherited = fault == Fault::stale_scratch && row == 1 ? table[0] : 0;
    const double size = lanes.sum(1.0);
    if (lanes.leader()) table[0] = size;
    return inherited + lanes.broadcast(size, culprit && fault == Fault::scattered_broadcast ? 1 : 0);
  }
};

}  // namespace cairn::probe
