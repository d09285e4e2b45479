// Packs CSR rows into slices: one pass to see which slices can be narrow, and one to write them.
#pragma once

#include "sparse/csr.hpp"
#include "sparse/sliced_view.hpp"

namespace cairn {

// The steps of a slice that are read at once, so that a lane uses up the sectors of its row while they are in cache.
constexpr int step_batch = 8;

// The entries of one slot. For Couplings, the matrix has a diagonal in every row, which is left out.
template <class Content>
class SlotReader {
 public:
  Index columns[step_batch];  // -1 pads
  double values[step_batch];

  CAIRN_KERNEL void open(const CsrView& matrix, Index rows, int parts_log2, Index slot) {
    row_ = slot >> parts_log2;
    const Range entries = row_ < rows ? matrix.entries(row_) : Range{0, 0};
    left_ = {entries.first + (slot - (row_ << parts_log2)), entries.last - (Content::differences ? 1 : 0),
             1 << parts_log2};
  }

  CAIRN_KERNEL Index steps(int parts_log2) const { return (larger(0, left_.size()) + left_.stride - 1) >> parts_log2; }

  // Where the entry of a step lies, counting from the next batch.
  CAIRN_KERNEL Index place(const CsrView& matrix, Index step) const {
    const Index k = left_.first + step * left_.stride;
    return k + (Content::differences && matrix.columns[k] >= row_ ? 1 : 0);
  }

  CAIRN_KERNEL void read_batch(const CsrView& matrix) {
    CAIRN_UNROLL
    for (int b = 0; b < step_batch; ++b) {
      const Index k = left_.first + b * left_.stride;
      columns[b] = k < left_.last ? matrix.columns[k] : -1;
    }
    CAIRN_UNROLL
    for (int b = 0; b < step_batch; ++b) {
      const bool past_diagonal = Content::differences && columns[b] >= row_;
      const Index k = left_.first + b * left_.stride + (past_diagonal ? 1 : 0);
      values[b] = columns[b] >= 0 ? matrix.values[k] : 0;
      if (past_diagonal) columns[b] = matrix.columns[k];
    }
    left_.first += step_batch * left_.stride;
  }

 private:
  Index row_;
  Range left_;
};

struct SlotSource {
  CsrView matrix;
  Index rows;
  int parts_log2;
};

// Walks through the steps of a slice. A lane looks after one slot on a GPU, and after several in a smaller group.
template <class Group, class Content>
class SliceReader {
 public:
  CAIRN_KERNEL SliceReader(Group lanes, const SlotSource& source, Index slice) : lanes_(lanes), source_(source) {
    for_each_slot([&](int lane, auto& slot) {
      slot.open(source.matrix, source.rows, source.parts_log2, slice * slice_slots + lane);
    });
  }

  // Collective.
  CAIRN_KERNEL Index steps() {
    Index most = 0;
    for_each_slot([&](int /*lane*/, auto& slot) { most = larger(most, slot.steps(source_.parts_log2)); });
    return -lanes_.min(-most);
  }

  // Collective. Calls visit(step, lowest column of the step, lane, column, value) for each own slot in each step.
  template <class Visit>
  CAIRN_KERNEL void for_each_entry(Index steps, const Visit& visit) {
    CAIRN_NO_UNROLL
    for (const Index first : Range{0, steps, step_batch}) {
      for_each_slot([&](int /*lane*/, auto& slot) { slot.read_batch(source_.matrix); });
      CAIRN_UNROLL
      for (int b = 0; b < step_batch; ++b) {
        if (first + b >= steps) break;
        Index lowest = INT32_MAX;
        for_each_slot([&](int /*lane*/, auto& slot) { lowest = smaller(lowest, slot.columns[b] & INT32_MAX); });
        lowest = lanes_.min(lowest);
        for_each_slot([&](int lane, auto& slot) { visit(first + b, lowest, lane, slot.columns[b], slot.values[b]); });
      }
    }
  }

 private:
  static constexpr int most_slots = CAIRN_GPU_COMPILER ? 1 : slice_slots;

  template <class Visit>
  CAIRN_KERNEL void for_each_slot(const Visit& visit) {
    for (int k = 0; k < most_slots; ++k) {
      const int lane = lanes_.rank() + k * lanes_.size();
      if (lane < slice_slots) visit(lane, slots_[k]);
    }
  }

  Group lanes_;
  const SlotSource& source_;
  SlotReader<Content> slots_[most_slots];
};

template <class Content>
struct MeasureSlices {
  using Widths = Lanes<slice_slots>;
  using Total = Count;
  SlotSource source;
  bool may_narrow;
  int wide_lines;
  Slice* slices;
  Index* lines;

  template <class Group>
  CAIRN_KERNEL Count operator()(Group lanes, Index slice) const {
    SliceReader<Group, Content> reader(lanes, source, slice);
    const Index steps = reader.steps();
    bool fits = may_narrow;
    reader.for_each_entry(may_narrow ? steps : 0,
                          [&](Index /*step*/, Index base, int /*lane*/, Index column, double value) {
                            if (column >= 0 && (column - base > 0xffff || !Content::holds(value))) fits = false;
                          });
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
  SlotSource source;
  double scale;
  const Index* first_lines;
  Slice* slices;
  std::uint32_t* words;
  Index* bases;  // null if no slice may be narrow

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index slice) const {
    SliceReader<Group, Content> reader(lanes, source, slice);
    const Index signed_steps = slices[slice].signed_steps;
    const Index first_line = first_lines[slice];
    if (lanes.leader()) slices[slice].first_line = first_line;
    std::uint32_t* const first_word = words + Count{first_line} * slice_slots;

    reader.for_each_entry(signed_steps, [&](Index step, Index base, int lane, Index column, double value) {
      if (lane == 0) bases[first_line + step] = base;
      first_word[Count{step} * slice_slots + lane] = column < 0 ? 0 : Content::encode(scale * value) | (column - base);
    });
    // Wide slices round as narrow ones do, or a symmetric matrix would not stay so.
    const bool rounds = Content::differences && bases != nullptr;
    reader.for_each_entry(-signed_steps, [&](Index step, Index base, int lane, Index column, double value) {
      std::uint32_t* const line = first_word + Count{step} * SlicedView<Real, Content>::wide_lines * slice_slots;
      line[lane] = column < 0 ? base : column;
      reinterpret_cast<Real*>(line + slice_slots)[lane] =
          rounds ? Content::decode(Content::encode(scale * value)) : static_cast<Real>(scale * value);
    });
  }
};

// Rounds each row's running sum to a multiple of Weights::unit, which keeps a sum of one exact. Rows whose weights are
// very small or large are only rounded to float, and stay wide.
struct SnapWeights {
  CsrView p;

  CAIRN_KERNEL void operator()(Index row) const {
    const Range entries = p.entries(row);
    double largest = 0;
    for_each_entry(p, entries, [&](Index /*column*/, double value) { largest = larger(largest, fabs(value)); });
    const bool in_range = largest >= 0x1p-7 && largest <= 1.99;
    double sum = 0;
    double snapped_sum = 0;
    Index k = entries.first;
    for_each_entry(p, entries, [&](Index /*column*/, double value) {
      sum += value;
      const double snapped = rint(sum / Weights::unit) * Weights::unit;
      p.values[k++] = in_range ? snapped - snapped_sum : static_cast<float>(value);
      snapped_sum = snapped;
    });
  }
};

}  // namespace cairn
