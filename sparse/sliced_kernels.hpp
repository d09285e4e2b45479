// Packs CSR rows into slices: one pass to see which slices can be narrow, and one to write them.
#pragma once

#include "sparse/csr.hpp"
#include "sparse/sliced_view.hpp"

namespace cairn {

// A CSR matrix seen as slots. For Couplings it has a diagonal in every row, which is left out.
template <class Content>
struct SlotSource {
  CsrView matrix;
  Index rows;
  int parts_log2;

  struct Slot {
    Index row, first, last;
  };

  CAIRN_KERNEL Slot slot(Index slice, int lane) const {
    const Index number = slice * slice_slots + lane;
    const Index row = number >> parts_log2;
    if (row >= rows) return {row, 0, 0};
    const Range entries = matrix.entries(row);
    return {row, entries.first + (number - (row << parts_log2)), entries.last - (Content::differences ? 1 : 0)};
  }

  CAIRN_KERNEL Index steps(const Slot& slot) const { return divide_up(larger(0, slot.last - slot.first), 1 << parts_log2); }

  // The position of a slot's entry, or -1 for padding.
  CAIRN_KERNEL Index entry(const Slot& slot, Index step) const {
    const Index k = slot.first + (step << parts_log2);
    if (k >= slot.last) return -1;
    return Content::differences && matrix.columns[k] >= slot.row ? k + 1 : k;
  }
};

// The slots of a slice that one lane looks after: one each on a GPU, all on the host.
template <class Group, class Content>
class OwnSlots {
 public:
  CAIRN_KERNEL OwnSlots(Group lanes, const SlotSource<Content>& source, Index slice) : lanes_(lanes) {
    for_each([&](int lane, auto& slot) { slot = source.slot(slice, lane); });
  }

  template <class Visit>
  CAIRN_KERNEL void for_each(const Visit& visit) {
    for (int k = 0; k < most; ++k) {
      const int lane = lanes_.rank() + k * lanes_.size();
      if (lane < slice_slots) visit(lane, slots_[k]);
    }
  }

 private:
  static constexpr int most = CAIRN_GPU_COMPILER ? 1 : slice_slots;

  Group lanes_;
  typename SlotSource<Content>::Slot slots_[most];
};

template <class Content>
struct MeasureSlices {
  using Widths = Lanes<slice_slots>;
  using Total = Count;
  SlotSource<Content> source;
  bool may_narrow;
  int wide_lines;
  Slice* slices;
  Index* lines;

  template <class Group>
  CAIRN_KERNEL Count operator()(Group lanes, Index slice) const {
    OwnSlots own(lanes, source, slice);
    Index steps = 0;
    own.for_each([&](int /*lane*/, const auto& slot) { steps = larger(steps, source.steps(slot)); });
    steps = lanes.max(steps);

    bool fits = may_narrow;
    for (Index step = 0; may_narrow && step < steps; ++step) {
      Index lowest = INT32_MAX;
      Index highest = 0;
      own.for_each([&](int /*lane*/, const auto& slot) {
        const Index k = source.entry(slot, step);
        if (k < 0) return;
        lowest = smaller(lowest, source.matrix.columns[k]);
        highest = larger(highest, source.matrix.columns[k]);
        if (!Content::holds(source.matrix.values[k])) fits = false;
      });
      if (highest - lanes.min(lowest) > 0xffff) fits = false;
    }
    const bool wide = lanes.any(!fits);
    if (!lanes.leader()) return 0;
    slices[slice].signed_steps = wide ? -steps : steps;
    const Count needed = Count{steps} * (wide ? wide_lines : 1);
    lines[slice] = static_cast<Index>(needed);
    return needed;
  }
};

template <class Real, class Content>
struct FillSlices {
  using Widths = Lanes<slice_slots>;
  SlotSource<Content> source;
  double scale;
  const Index* first_lines;
  Slice* slices;
  std::uint32_t* words;
  Index* bases;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index slice) const {
    OwnSlots own(lanes, source, slice);
    const Index signed_steps = slices[slice].signed_steps;
    const Index first_line = first_lines[slice];
    if (lanes.leader()) slices[slice].first_line = first_line;

    for (Index step = 0; step < signed_steps; ++step) {
      Index base = INT32_MAX;
      own.for_each([&](int /*lane*/, const auto& slot) {
        const Index k = source.entry(slot, step);
        if (k >= 0) base = smaller(base, source.matrix.columns[k]);
      });
      base = lanes.min(base);
      if (lanes.leader()) bases[first_line + step] = base;
      own.for_each([&](int lane, const auto& slot) {
        const Index k = source.entry(slot, step);
        words[Count{first_line + step} * slice_slots + lane] =
            k < 0 ? 0 : Content::encode(scale * source.matrix.values[k]) | (source.matrix.columns[k] - base);
      });
    }
    for (Index step = 0; step < -signed_steps; ++step) {
      std::uint32_t* const line = words + Count{first_line + step * SlicedView<Real, Content>::wide_lines} * slice_slots;
      own.for_each([&](int lane, const auto& slot) {
        const Index k = source.entry(slot, step);
        line[lane] = k < 0 ? 0 : source.matrix.columns[k];
        reinterpret_cast<Real*>(line + slice_slots)[lane] = k < 0 ? 0 : static_cast<Real>(scale * source.matrix.values[k]);
      });
    }
  }
};

// Rounds each row's running sum to a multiple of Weights::unit, which keeps a sum of one exact. Rows whose weights are
// very small or large are left alone, and stay wide.
struct SnapWeights {
  CsrView p;

  CAIRN_KERNEL void operator()(Index row) const {
    const Range entries = p.entries(row);
    double largest = 0;
    for (const Index k : entries) largest = larger(largest, fabs(p.values[k]));
    if (largest < 0x1p-7 || largest > 1.99) return;
    double sum = 0;
    double snapped_sum = 0;
    for (const Index k : entries) {
      sum += p.values[k];
      const double snapped = rint(sum / Weights::unit) * Weights::unit;
      p.values[k] = snapped - snapped_sum;
      snapped_sum = snapped;
    }
  }
};

}  // namespace cairn
