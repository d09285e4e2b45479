// Packs CSR rows into slices that go by nodes of three columns, and finds out on the way whether the rows allow that.
#pragma once

#include "sparse/block_rows.hpp"
#include "sparse/sliced/sliced_view.hpp"

namespace cairn {

struct NodeSource {
  BlockRows matrix;
  Index rows;
  int parts_log2;

  // Where the nodes of a slot start.
  CAIRN_KERNEL Range starts(Index slot) const {
    const Index row = slot >> parts_log2;
    const Range entries = row < rows ? matrix.entries(row) : Range{0, 0};
    return {entries.first + NodeEntries::entries * (slot - (row << parts_log2)), entries.last,
            NodeEntries::entries << parts_log2};
  }
};

struct NodeCensus {
  Count lines = 0, faults = 0;

  CAIRN_ANYWHERE void merge(const NodeCensus& other) {
    lines += other.lines;
    faults += other.faults;
  }
};

struct MeasureByNodes {
  using Widths = Lanes<slice_slots>;
  using Total = NodeCensus;
  NodeSource source;
  Slice* slices;
  Index* lines;

  template <class Group>
  CAIRN_KERNEL NodeCensus operator()(Group lanes, Index slice) const {
    Index steps = 0;
    Count faults = 0;
    for (const Index slot : lanes.share({slice * slice_slots, (slice + 1) * slice_slots})) {
      const Range starts = source.starts(slot);
      steps = larger(steps, divide_up(starts.size(), starts.stride));
      faults += starts.size() % NodeEntries::entries != 0 ? 1 : 0;
    }
    steps = lanes.max(steps);
    if (!lanes.leader()) return {0, faults};
    slices[slice].set(steps, SliceForm::by_nodes);
    lines[slice] = steps * NodeEntries::entries;
    return {Count{steps} * NodeEntries::entries, faults};
  }
};

// For each slot. Counts the runs of three entries whose columns are not those of one node.
struct FillByNodes {
  using Total = Count;
  NodeSource source;
  bool zeroes_diagonal;
  double scale;
  const Index* first_lines;  // null if the slices have been filled before, and so have their places
  Slice* slices;
  std::uint32_t* words;

  CAIRN_KERNEL Count operator()(Index slot) const {
    const Index number = slot / slice_slots;
    const int lane = slot % slice_slots;
    const Index first_line = first_lines == nullptr ? slices[number].first_line : first_lines[number];
    if (lane == 0 && first_lines != nullptr) slices[number].first_line = first_line;
    std::uint32_t* word = words + Count{first_line} * slice_slots + lane;
    const Index diagonal = zeroes_diagonal ? slot >> source.parts_log2 : -1;
    const Index steps = slices[number].steps();
    const Range starts = source.starts(slot);
    const Index row = smaller(slot >> source.parts_log2, source.rows - 1);
    const Index start_of_row = source.matrix.starts[row];
    const RowColumns columns = source.matrix.columns(row);
    Count faults = 0;
    for (Index step = 0, k = starts.first; step < steps; ++step, word += NodeEntries::entries * slice_slots) {
      Index first = 0;
      double values[NodeEntries::entries] = {};
      if (k < starts.last) {
        first = columns[k - start_of_row];
        const Index last = columns[k - start_of_row + NodeEntries::entries - 1];
        CAIRN_UNROLL
        for (int c = 0; c < NodeEntries::entries; ++c) values[c] = source.matrix.values[k + c];
        faults += first % NodeEntries::entries != 0 || last != first + NodeEntries::entries - 1 ? 1 : 0;
        k += starts.stride;
      }
      CAIRN_UNROLL
      for (int c = 0; c < NodeEntries::entries; ++c) {
        word[c * slice_slots] =
            NodeEntries::encode(first / NodeEntries::entries, c, first + c == diagonal ? 0 : scale * values[c]);
      }
    }
    return faults;
  }
};

}  // namespace cairn
