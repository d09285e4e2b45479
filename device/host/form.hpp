// How a kernel is adapted to the host. Headers in a folder named host/ do so in two ways: they specialise a kernel's
// building blocks for host::Lane, or they specialise Form. The header of the kernel includes them at its end.
#pragma once

#include "device/atomic.hpp"
#include "device/launch.hpp"

namespace cairn::host {

// The group of one thread.
class Lane : public SingleLane {
 public:
  Lane(unsigned char* scratch, unsigned char* thread_memory, int threads)
      : SingleLane(scratch), thread_memory_(thread_memory), threads_(threads) {}

  // The thread's own bytes, 16-byte aligned. They are zero when the launch starts, and last through it.
  unsigned char* thread_memory() const { return thread_memory_; }
  // How many take part in the launch.
  int threads() const { return threads_; }

 private:
  unsigned char* thread_memory_;
  int threads_;
};

// An atomic costs as much as a short row, and a thread that works alone needs none.
inline Index count_up(Lane lane, Index* count) { return lane.threads() == 1 ? (*count)++ : atomic_add(count, 1); }

// How many bytes of that memory each thread needs.
template <class Kernel>
struct ThreadMemory {
  static std::size_t bytes(const Kernel& /*kernel*/, int /*threads*/) { return 0; }
};

// Calls visit(item) for each item, and merges the kernel's totals in that order.
template <class Kernel, class Visit>
auto for_each_item(Range items, const Visit& visit) {
  if constexpr (has_total<Kernel>) {
    typename Kernel::Total total{};
    for (Index item = items.first; item < items.last; ++item) total = Merge{}(total, visit(item));
    return total;
  } else {
    for (Index item = items.first; item < items.last; ++item) visit(item);
  }
}

constexpr Index most_chunk_items = 1024;

// Runs a kernel on a chunk of consecutive items.
template <class Kernel, class = void>
struct Form {
  static auto run(const Kernel& kernel, Range items, [[maybe_unused]] Lane lane) {
    return for_each_item<Kernel>(items, [&](Index item) {
      if constexpr (has_groups<Kernel>) {
        return kernel(lane, item);
      } else {
        return kernel(item);
      }
    });
  }
};

}  // namespace cairn::host
