// A pass over rows that a few very long ones do not hold up: those wait for a second launch, with a warp for each.
#pragma once

#include "device/launch.hpp"
#include "sparse/csr.hpp"

namespace cairn {

// Runs a kernel with a total on the rows of some lengths, and counts the others.
template <class Kernel>
struct OnRowsOfLength {
  using Widths = typename Kernel::Widths;
  struct Total {
    typename Kernel::Total found{};
    Index left_out = 0;

    CAIRN_ANYWHERE void merge(const Total& other) {
      found = Merge{}(found, other.found);
      left_out += other.left_out;
    }
  };

  Kernel kernel;
  CsrView matrix;
  Index shortest, longest;

  template <class Group>
  CAIRN_KERNEL Total operator()(Group lanes, Index row) const {
    const Index length = matrix.entries(row).size();
    if (length < shortest || length > longest) return {{}, lanes.leader() ? 1 : 0};
    return {kernel(lanes, row), 0};
  }
};

template <class Kernel>
typename Kernel::Total reduce_rows(Context& context, const Csr& matrix, const Kernel& kernel, Shape shape) {
  constexpr int warp = 32, most_entries_of_lane = 128;
  const bool may_wait = context.limits().has_warps() && shape.lanes < warp;
  const Index longest = may_wait ? most_entries_of_lane * shape.lanes : INT32_MAX;
  auto total = reduce(context, matrix.rows, OnRowsOfLength<Kernel>{kernel, matrix.view(), 0, longest}, shape);
  if (total.left_out > 0) {
    total.merge(
        reduce(context, matrix.rows, OnRowsOfLength<Kernel>{kernel, matrix.view(), longest + 1, INT32_MAX}, {warp}));
  }
  return total.found;
}

}  // namespace cairn
