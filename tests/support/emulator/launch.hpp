// Launches a kernel in the emulator. Rows run one at a time in the scheduler's order, and a group has all the
// emulator's lanes unless a GPU would give it one: a kernel must be right at any size.
#pragma once

#include <numeric>
#include <type_traits>
#include <vector>

#include "device/launch.hpp"
#include "tests/support/emulator/group.hpp"
#include "tests/support/emulator/runtime.hpp"

namespace cairn::emulator {

constexpr Backend this_backend = Backend::emulator;

template <int first, int... others>
constexpr bool selects_one_lane(Lanes<first, others...> /*widths*/, int request) {
  return first == 1 && (request <= 1 || sizeof...(others) == 0);
}

// Calls visit(index) for each index as `in_order` deals them, and merges any totals in ascending order of index.
template <class Kernel, class InOrder, class Visit>
auto merged(Index count, const InOrder& in_order, const Visit& visit) {
  if constexpr (has_total<Kernel>) {
    using Total = typename Kernel::Total;
    std::vector<Total> totals(count);
    in_order([&](Index index) { totals[index] = visit(index); });
    return std::accumulate(totals.begin(), totals.end(), Total{}, Merge{});
  } else {
    in_order(visit);
  }
}

template <class Kernel>
auto run_row(Scheduler& scheduler, const Kernel& kernel, Index row, int request, unsigned char* scratch) {
  if (selects_one_lane(typename Kernel::Widths{}, request)) {
    const auto on_one_lane = [](const auto& body) { body(0); };
    return merged<Kernel>(1, on_one_lane, [&](int /*rank*/) { return kernel(SingleLane(scratch), row); });
  }
  const int size = scheduler.lanes();
  const auto on_lanes = [&](const auto& body) { scheduler.run_group(body); };
  return merged<Kernel>(size, on_lanes, [&](int rank) { return kernel(Group(scheduler, size, rank, scratch), row); });
}

template <class Kernel>
void run_now(Scheduler& scheduler, Index count, const Kernel& kernel, Shape shape, [[maybe_unused]] void* total) {
  Scratch scratch(has_scratch<Kernel> ? shape.scratch_bytes : 0);
  const auto on_rows = [&](const auto& body) {
    for (const Index row : scheduler.sequence(count)) body(row);
    scratch.check_fences();
  };
  const auto visit = [&](Index row) {
    if constexpr (has_groups<Kernel>) {
      return run_row(scheduler, kernel, row, shape.lanes, has_scratch<Kernel> ? scratch.fresh() : nullptr);
    } else {
      return kernel(row);
    }
  };
  if constexpr (has_total<Kernel>) {
    *static_cast<typename Kernel::Total*>(total) = merged<Kernel>(count, on_rows, visit);
  } else {
    merged<Kernel>(count, on_rows, visit);
  }
}

template <class Kernel>
void run(Context& context, Index count, const Kernel& kernel, Shape shape, void* total) {
  auto& runtime = static_cast<EmulatorRuntime&>(context.runtime());
  runtime.queue([=, &scheduler = runtime.scheduler()] { run_now(scheduler, count, kernel, shape, total); });
}

}  // namespace cairn::emulator
