// The host's SliceReader, which goes along one slot after the other, as the entries lie in memory.
#pragma once

#include "sparse/sliced/sliced_kernels.hpp"

#if !CAIRN_GPU_COMPILER
#include <utility>

#include "device/host/form.hpp"

namespace cairn {

template <class Content>
class SliceReader<host::Lane, Content> {
 public:
  SliceReader(host::Lane /*lane*/, const SlotSource& source, Index slice) : source_(source) {
    for (int lane = 0; lane < slice_slots; ++lane) {
      slots_[lane].open(source.matrix, source.rows, source.parts_log2, slice * slice_slots + lane);
    }
  }

  Index steps() const {
    Index most = 0;
    for (const auto& slot : slots_) most = larger(most, slot.steps(source_.parts_log2));
    return most;
  }

  Index pairs() const {
    Index count = 0;
    for (const auto& slot : slots_) count += (slot.steps(source_.parts_log2) + 1) / 2;
    return count;
  }

  template <bool jagged, class Visit>
  void for_each_entry(Index steps, const Visit& visit) const {
    constexpr Index batch = 32;
    Index before = 0;
    for (const Index first : Range{0, steps, batch}) {
      const Index last = smaller(first + batch, steps);
      SliceStep<jagged> shared[batch];
      for (int lane = 0; lane < slice_slots; ++lane) {
        read(slots_[lane], {first, last},
             [&](Index step, Index column, double /*value*/) { shared[step - first].add(lane, column); });
      }
      for (const Index step : Range{first, last}) {
        SliceStep<jagged>& own = shared[step - first];
        if (jagged && step % 2 == 1) {
          own = shared[step - first - 1];
        } else {
          own.before = std::exchange(before, before + count_bits(own.mask));
        }
        own.number = step;
      }
      for (int lane = 0; lane < slice_slots; ++lane) {
        const auto visit_step = [&](Index step, Index column, double value) {
          visit(shared[step - first], lane, column, value);
        };
        for (Index step = read(slots_[lane], {first, last}, visit_step); step < last; ++step) visit_step(step, -1, 0);
      }
    }
  }

 private:
  // Calls visit(step, column, value) for the steps in which the slot has an entry, and returns the step after those.
  template <class Visit>
  Index read(const SlotReader<Content> slot, Range steps, const Visit& visit) const {
    const Index last = smaller(steps.last, slot.steps(source_.parts_log2));
    for (Index step = steps.first; step < last; ++step) {
      const Index k = slot.place(source_.matrix, step);
      visit(step, source_.matrix.columns[k], source_.matrix.values[k]);
    }
    return larger(steps.first, last);
  }

  SlotSource source_;
  SlotReader<Content> slots_[slice_slots];
};

}  // namespace cairn
#endif
