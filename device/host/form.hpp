// How a kernel is adapted to the host. Headers in a folder named host/ do so in two ways: they specialise a kernel's
// building blocks for host::Lane, or they specialise Form. The *_kernels.cpp file of the kernel includes them.
#pragma once

#include "device/launch.hpp"

namespace cairn::host {

// The group of one thread.
class Lane : public SingleLane {
 public:
  Lane(unsigned char* scratch, unsigned char* blank) : SingleLane(scratch), blank_(blank) {}

  // The thread's own bytes, 16-byte aligned. They are zero at each row's start, and must be left so.
  unsigned char* blank() const { return blank_; }

 private:
  unsigned char* blank_;
};

// How many blank bytes a kernel needs for each byte of scratch.
template <class Kernel>
inline constexpr std::size_t blank_ratio = 0;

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
