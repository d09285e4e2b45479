// The host's short cut for the usual slice, whose columns all lie within 16 bits of its lowest. That column is then the
// base of every step, so no step need be searched for one.
#pragma once

#include "sparse/sliced/host/slice_reader.hpp"

#if !CAIRN_GPU_COMPILER
#include <algorithm>
#include <optional>

namespace cairn::host {

class SliceRows {
 public:
  SliceRows(const SlotSource& source, Index slice)
      : matrix_(source.matrix),
        rows_{slice * slice_slots, slice * slice_slots + smaller(slice_slots, source.rows - slice * slice_slots)} {
    Index highest = 0;
    for (const Index row : source.parts_log2 == 0 ? rows_ : Range{0, 0}) {
      const Range entries = matrix_.entries(row);
      if (entries.size() == 0) continue;
      lowest_ = smaller(lowest_, matrix_.columns[entries.first]);
      highest = larger(highest, matrix_.columns[entries.last - 1]);
    }
    close_ = lowest_ <= highest && highest - lowest_ <= 0xffff;
  }

  bool close() const { return close_; }
  Index lowest() const { return lowest_; }

  // Calls visit(step, lane, column, value) for each entry that is stored.
  template <class Content, class Visit>
  void for_each_entry(const Visit& visit) const {
    for (const Index row : rows_) {
      const StoredRow own(matrix_, row);
      for (Index step = 0; step < own.count - (Content::differences ? 1 : 0); ++step) {
        const Index k = step + (Content::differences && own.columns[step] >= row ? 1 : 0);
        visit(step, row - rows_.first, own.columns[k], own.values[k]);
      }
    }
  }

 private:
  AnyCsrView matrix_;
  Range rows_;
  Index lowest_ = INT32_MAX;
  bool close_;
};

// Weights::holds, with no call of rint().
inline bool holds(Weights /*content*/, double value) {
  constexpr double rounder = 0x1.8p52 * Weights::unit;
  const bool in_range = fabs(value) < 2, whole = value + rounder - rounder == value;
  return in_range & whole;
}
inline bool holds(Couplings /*content*/, double value) { return Couplings::holds(value); }

template <class Content>
struct Form<MeasureSlices<Content>> {
  static Count run(const MeasureSlices<Content>& kernel, Range slices, Lane lane) {
    return for_each_item<MeasureSlices<Content>>(slices, [&](Index slice) {
      const SliceRows rows(kernel.source, slice);
      bool fits = kernel.may_narrow && rows.close();
      if (fits) {
        rows.for_each_entry<Content>(
            [&](Count /*step*/, int /*lane*/, Index /*column*/, double value) { fits &= holds(Content(), value); });
      }
      if (!fits) return kernel(lane, slice);
      const SliceReader<Lane, Content> reader(lane, kernel.source, slice);
      const Index steps = reader.steps();
      const Count jagged_lines = Jagged<std::uint32_t>::lines(steps, reader.pairs());
      const bool jagged = kernel.is_worth(jagged_lines, steps);
      return kernel.record(slice, rows.lowest(), steps, jagged ? SliceForm::jagged : SliceForm::narrow,
                           jagged ? jagged_lines : steps);
    });
  }
};

template <class Content>
struct Form<FillSlices<float, Content>> {
  static void run(const FillSlices<float, Content>& kernel, Range slices, Lane lane) {
    for (const Index number : slices) {
      const SliceRows rows(kernel.source, number);
      Slice& slice = kernel.slices[number];
      if (slice.form() != SliceForm::narrow || !rows.close()) {
        kernel(lane, number);
        continue;
      }
      slice.first_line = kernel.first_line(number);
      std::uint32_t* const words = kernel.words + Count{slice.first_line} * slice_slots;
      std::fill_n(words, Count{slice.steps()} * slice_slots, 0);
      std::fill_n(kernel.bases + slice.first_line, slice.steps(), rows.lowest());
      rows.for_each_entry<Content>([&](Count step, int slot, Index column, double value) {
        words[step * slice_slots + slot] = Content::encode(kernel.scale * value) | (column - rows.lowest());
      });
    }
  }
};

}  // namespace cairn::host
#endif
