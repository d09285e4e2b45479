// Packs CSR rows into slices: one pass to choose each slice's form, and one to write them.
#pragma once

#include "sparse/any_csr.hpp"
#include "sparse/sliced/sliced_view.hpp"

namespace cairn {

// The steps of a slice that are read at once, so that a lane uses up the sectors of its row while they are in cache.
constexpr int step_batch = 8;

// The entries of one slot. For Couplings, the matrix has a diagonal in every row, which is left out.
template <class Content>
class SlotReader {
 public:
  Index columns[step_batch];  // -1 pads
  double values[step_batch];

  CAIRN_KERNEL void open(const AnyCsrView& matrix, Index rows, int parts_log2, Index slot) {
    row_ = slot >> parts_log2;
    const Range entries = row_ < rows ? matrix.entries(row_) : Range{0, 0};
    left_ = {entries.first + (slot - (row_ << parts_log2)), entries.last - (Content::differences ? 1 : 0),
             1 << parts_log2};
  }

  CAIRN_KERNEL Index steps(int parts_log2) const { return (larger(0, left_.size()) + left_.stride - 1) >> parts_log2; }

  // Where the entry of a step lies, counting from the next batch.
  CAIRN_KERNEL Index place(const AnyCsrView& matrix, Index step) const {
    const Index k = left_.first + step * left_.stride;
    return k + (Content::differences && matrix.columns[k] >= row_ ? 1 : 0);
  }

  CAIRN_KERNEL void read_batch(const AnyCsrView& matrix) {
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
  AnyCsrView matrix;
  Index rows;
  int parts_log2;
};

// What the slots of a slice share in one step: the lowest column or, if `jagged`, which have a pair and how many pairs
// lie in earlier steps. The two steps of a pair share those.
template <bool jagged>
struct SliceStep {
  Index number = 0;
  Index lowest = INT32_MAX;
  std::uint32_t mask = 0;
  Index before = 0;

  CAIRN_KERNEL void add(int lane, Index column) {
    if (jagged) mask |= (column >= 0 ? 1U : 0U) << lane;
    if (!jagged) lowest = smaller(lowest, column & INT32_MAX);
  }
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

  // Collective.
  CAIRN_KERNEL Index pairs() {
    std::uint32_t count = 0;
    for_each_slot([&](int /*lane*/, auto& slot) { count += (slot.steps(source_.parts_log2) + 1) / 2; });
    return static_cast<Index>(lanes_.sum(count));
  }

  // Collective. Calls visit(step, lane, column, value) for each own slot in each step.
  template <bool jagged, class Visit>
  CAIRN_KERNEL void for_each_entry(Index steps, const Visit& visit) {
    SliceStep<jagged> step;
    CAIRN_NO_UNROLL
    for (const Index first : Range{0, steps, step_batch}) {
      for_each_slot([&](int /*lane*/, auto& slot) { slot.read_batch(source_.matrix); });
      CAIRN_UNROLL
      for (int b = 0; b < step_batch; ++b) {
        if (first + b >= steps) break;
        if (!jagged || b % 2 == 0) {
          step = {0, INT32_MAX, 0, step.before + count_bits(step.mask)};
          for_each_slot([&](int lane, auto& slot) { step.add(lane, slot.columns[b]); });
          if (jagged) step.mask = lanes_.sum(step.mask);
          if (!jagged) step.lowest = lanes_.min(step.lowest);
        }
        step.number = first + b;
        for_each_slot([&](int lane, auto& slot) { visit(step, lane, slot.columns[b], slot.values[b]); });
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
  Slice* slices;  // first_line takes the slice's lowest column for now
  Index* lines;
  float jagged_worth;  // jagged slices read more slowly, so they must shrink to this share

  template <class Group>
  CAIRN_KERNEL Count operator()(Group lanes, Index slice) const {
    SliceReader<Group, Content> reader(lanes, source, slice);
    const Index steps = reader.steps();
    const Count jagged_lines = Jagged<std::uint32_t>::lines(steps, reader.pairs());
    bool holds = may_narrow;
    Index lowest = INT32_MAX;
    Index highest = 0;
    Index farthest = 0;
    reader.template for_each_entry<false>(may_narrow ? steps : 0,
                                          [&](auto step, int /*lane*/, Index column, double value) {
                                            lowest = smaller(lowest, step.lowest);
                                            if (column < 0) return;
                                            highest = larger(highest, column);
                                            farthest = larger(farthest, column - step.lowest);
                                            holds = holds && Content::holds(value);
                                          });
    holds = !lanes.any(!holds);
    const bool narrow = holds && !lanes.any(farthest > 0xffff);
    const Count padded_lines = Count{steps} * (narrow ? 1 : wide_lines);
    const bool jagged = holds && !lanes.any(highest - lowest > Jagged<std::uint32_t>::largest_offset) &&
                        is_worth(jagged_lines, padded_lines);
    if (!lanes.leader()) return 0;
    return record(slice, lowest, steps, jagged ? SliceForm::jagged : (narrow ? SliceForm::narrow : SliceForm::wide),
                  jagged ? jagged_lines : padded_lines);
  }

  CAIRN_KERNEL bool is_worth(Count jagged_lines, Count padded_lines) const {
    return static_cast<float>(jagged_lines) < jagged_worth * static_cast<float>(padded_lines);
  }

  CAIRN_KERNEL Count record(Index slice, Index lowest, Index steps, SliceForm form, Count line_count) const {
    slices[slice].first_line = lowest;
    slices[slice].set(steps, form);
    lines[slice] = static_cast<Index>(line_count);
    return line_count;
  }
};

template <class Real, class Content>
struct FillSlices {
  using Widths = Lanes<slice_slots>;
  SlotSource source;
  double scale;
  const Index* first_lines;  // null if the slices have been filled before, and so have their places
  Slice* slices;
  std::uint32_t* words;
  Index* bases;              // null if every slice is wide
  std::int16_t* remainders;  // null unless they are kept

  CAIRN_KERNEL Index first_line(Index number) const {
    return first_lines == nullptr ? slices[number].first_line : first_lines[number];
  }

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index number) const {
    SliceReader<Group, Content> reader(lanes, source, number);
    const Slice measured = slices[number];
    const Slice slice{first_line(number), measured.steps_and_form};
    lanes.sync();
    if (lanes.leader()) slices[number] = slice;
    std::uint32_t* const start = words + Count{slice.first_line} * slice_slots;
    if (!std::is_same_v<Real, float> || slice.form() == SliceForm::wide) return fill_wide(reader, slice, start);
    if (slice.form() == SliceForm::narrow) return fill_narrow(reader, slice, start);
    const Index pairs = reader.pairs();
    const Jagged<std::uint32_t> parts(start, slice.steps(), pairs);
    const Index base = first_lines == nullptr ? static_cast<Index>(start[1]) : measured.first_line;
    if (lanes.leader() && first_lines != nullptr) {
      start[0] = pairs;
      start[1] = base;
    }
    const Index turns = divide_up(slice.steps(), 2);
    for (const Index turn : lanes.share({turns, parts.count_masks(slice.steps())})) parts.masks[turn] = 0;
    fill_jagged(reader, 2 * turns, parts, base);
  }

 private:
  CAIRN_KERNEL void keep_remainder(const std::uint32_t* word, double value) const {
    if (Content::differences && remainders != nullptr) remainders[word - words] = Couplings::remainder(scale * value);
  }

  template <class Reader>
  CAIRN_KERNEL void fill_narrow(Reader& reader, Slice slice, std::uint32_t* start) const {
    reader.template for_each_entry<false>(slice.steps(), [&](auto step, int lane, Index column, double value) {
      if (lane == 0) bases[slice.first_line + step.number] = step.lowest;
      std::uint32_t* const word = start + Count{step.number} * slice_slots + lane;
      *word = column < 0 ? 0 : Content::encode(scale * value) | (column - step.lowest);
      keep_remainder(word, value);
    });
  }

  template <class Reader>
  CAIRN_KERNEL void fill_wide(Reader& reader, Slice slice, std::uint32_t* start) const {
    // It rounds as the other forms do, or a symmetric matrix would not stay so.
    const bool rounds = Content::differences && bases != nullptr;
    reader.template for_each_entry<false>(slice.steps(), [&](auto step, int lane, Index column, double value) {
      std::uint32_t* const line = start + Count{step.number} * SlicedView<Real, Content>::wide_lines * slice_slots;
      line[lane] = column < 0 ? step.lowest : column;
      reinterpret_cast<Real*>(line + slice_slots)[lane] =
          rounds ? Content::decode(Content::encode(scale * value)) : static_cast<Real>(scale * value);
      keep_remainder(line + slice_slots + lane, value);
    });
  }

  template <class Reader>
  CAIRN_KERNEL void fill_jagged(Reader& reader, Index steps, Jagged<std::uint32_t> parts, Index base) const {
    reader.template for_each_entry<true>(steps, [&](auto step, int lane, Index column, double value) {
      if (lane == 0) parts.masks[step.number / 2] = step.mask;
      if ((step.mask >> lane & 1) == 0) return;
      const Count place = 2 * Count{step.before + parts.place_in_step(step.mask, lane)} + step.number % 2;
      const Index offset = column < 0 ? 0 : column - base;
      parts.words[place] = Content::encode(scale * value) | (offset & 0xffff);
      parts.uppers[place] = static_cast<std::uint8_t>(offset >> 16);
      keep_remainder(parts.words + place, value);
    });
  }
};

}  // namespace cairn

#ifdef CAIRN_TARGET_HOST
#include "sparse/sliced/host/slice_packing.hpp"
#endif
