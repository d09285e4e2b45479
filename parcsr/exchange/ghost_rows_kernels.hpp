// Rows on their way between ranks. An entry travels whole, so that one message carries them all.
#pragma once

#include "parcsr/column_numbering.hpp"
#include "sparse/any_csr.hpp"

namespace cairn {

struct alignas(16) TravellingEntry {
  GlobalIndex column;
  double value;
};

// The rows that a list names, or without one those from `first` on.
struct LeavingRows {
  AnyCsrView matrix;
  const Index* list;
  Index first;

  CAIRN_KERNEL Range entries(Index item) const { return matrix.entries(list != nullptr ? list[item] : first + item); }
};

struct MeasureLeavingRows {
  LeavingRows rows;
  Index* lengths;

  CAIRN_KERNEL void operator()(Index item) const { lengths[item] = rows.entries(item).size(); }
};

// Leaves out the rows for which there is no room.
struct PackLeavingRows {
  using Widths = Lanes<8>;
  LeavingRows rows;
  ColumnNumbering numbering;
  const Index* offsets;
  TravellingEntry* packed;
  Index room;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index item) const {
    const Range entries = rows.entries(item);
    const Index first = offsets[item];
    if (first < 0 || first > room - entries.size()) return;
    for (const Index k : lanes.share(entries)) {
      packed[first + (k - entries.first)] = {numbering.global(rows.matrix.columns[k]), rows.matrix.values[k]};
    }
  }
};

struct UnpackEntries {
  const TravellingEntry* packed;
  GlobalIndex* columns;
  double* values;

  CAIRN_KERNEL void operator()(Index k) const {
    columns[k] = packed[k].column;
    values[k] = packed[k].value;
  }
};

}  // namespace cairn
