// A key holds an entry's column in its low half, by which it is sorted, and carries the row in its high half.
#pragma once

#include "sparse/dynamic/layout.hpp"

namespace cairn {

struct MakeColumnKeys {
  using Widths = CopyWidths;
  LooseLayout layout;
  const Index* columns;
  const Index* offsets;
  std::uint64_t* keys;
  Index* places;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Run run = layout.run(row);
    const Index offset = offsets[row];
    for (const Index k : lanes.share({0, run.length})) {
      keys[offset + k] = static_cast<std::uint64_t>(row) << 32 | static_cast<std::uint64_t>(columns[run[k]]);
      places[offset + k] = run[k];
    }
  }
};

struct SplitColumnKeys {
  const std::uint64_t* keys;
  Index* rows;
  Index* columns;

  CAIRN_KERNEL void operator()(Index k) const {
    const std::uint64_t key = keys[k];
    rows[k] = static_cast<Index>(key >> 32);
    columns[k] = static_cast<Index>(key & 0xffffffffU);
  }
};

struct FindColumnOffsets {
  const Index* sorted_columns;
  Index nonzeros;
  Index* offsets;

  CAIRN_KERNEL void operator()(Index column) const {
    offsets[column] = first_not_below(sorted_columns, {0, nonzeros}, column);
  }
};

template <class Real>
struct GatherValues {
  const Real* values;
  const Index* places;
  Real* gathered;

  CAIRN_KERNEL void operator()(Index k) const { gathered[k] = values[places[k]]; }
};

}  // namespace cairn
