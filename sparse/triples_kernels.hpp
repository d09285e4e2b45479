// Packs CSR rows into slices of triples, and finds out on the way whether they consist of such.
#pragma once

#include "sparse/csr.hpp"
#include "sparse/sliced_view.hpp"

namespace cairn {

struct TripleSource {
  CsrView matrix;
  Index rows;
  int parts_log2;

  // Where the triples of a slot start.
  CAIRN_KERNEL Range starts(Index slot) const {
    const Index row = slot >> parts_log2;
    const Range entries = row < rows ? matrix.entries(row) : Range{0, 0};
    return {entries.first + Triple::entries * (slot - (row << parts_log2)), entries.last,
            Triple::entries << parts_log2};
  }
};

struct TriplesCensus {
  Count lines = 0, faults = 0;

  CAIRN_ANYWHERE void merge(const TriplesCensus& other) {
    lines += other.lines;
    faults += other.faults;
  }
};

struct MeasureTriples {
  using Widths = Lanes<slice_slots>;
  using Total = TriplesCensus;
  TripleSource source;
  Slice* slices;
  Index* lines;

  template <class Group>
  CAIRN_KERNEL TriplesCensus operator()(Group lanes, Index slice) const {
    Index steps = 0;
    Count faults = 0;
    for (const Index slot : lanes.share({slice * slice_slots, (slice + 1) * slice_slots})) {
      const Range starts = source.starts(slot);
      steps = larger(steps, divide_up(starts.size(), starts.stride));
      faults += starts.size() % Triple::entries != 0 ? 1 : 0;
    }
    steps = lanes.max(steps);
    if (!lanes.leader()) return {0, faults};
    slices[slice].set(steps, SliceForm::triples);
    lines[slice] = steps * Triple::lines;
    return {Count{steps} * Triple::lines, faults};
  }
};

// For each slot. Counts the triples whose columns do not follow each other.
struct FillTriples {
  using Total = Count;
  TripleSource source;
  bool zeroes_diagonal;
  double scale;
  const Index* first_lines;
  Slice* slices;
  std::uint32_t* words;

  CAIRN_KERNEL Count operator()(Index slot) const {
    const Index number = slot / slice_slots;
    const int lane = slot % slice_slots;
    if (lane == 0) slices[number].first_line = first_lines[number];
    auto* const triples = reinterpret_cast<Triple*>(words + Count{first_lines[number]} * slice_slots) + lane;
    const Index diagonal = zeroes_diagonal ? slot >> source.parts_log2 : -1;
    const Index steps = slices[number].steps();
    const Range starts = source.starts(slot);
    Count faults = 0;
    for (Index step = 0, k = starts.first; step < steps; ++step) {
      Triple triple{};
      if (k < starts.last) {
        triple.column = source.matrix.columns[k];
        faults += source.matrix.columns[k + Triple::entries - 1] != triple.column + Triple::entries - 1 ? 1 : 0;
        CAIRN_UNROLL
        for (int c = 0; c < Triple::entries; ++c) {
          const double value = source.matrix.values[k + c];
          triple.values[c] = triple.column + c == diagonal ? 0 : static_cast<float>(scale * value);
        }
        k += starts.stride;
      }
      triples[Count{step} * slice_slots] = triple;
    }
    return faults;
  }
};

}  // namespace cairn
