#pragma once

#include "amg/setup/grid_kernels.hpp"

namespace cairn {

// The bits of a packed value that rank as its magnitude does.
CAIRN_KERNEL std::uint32_t size_of(PackedEntry entry) { return entry.upper & 0x7fffffffU; }

// About a hundredth of the diagonal in a short row. It falls with the length, so that no row loses over a quarter of
// its magnitude.
struct FindCutoffsOfRows {
  AnyCsrView a;
  const double* magnitudes;
  std::uint32_t* cutoffs;

  CAIRN_KERNEL void operator()(Index row) const {
    cutoffs[row] = size_of(PackedEntry::of(row, 0.25 * magnitudes[row] / (a.entries(row).size() + 30)));
  }
};

// Moves the entries that stay to the front of their row, and counts them. One goes if it is under the cutoffs of both
// its ends. Those of ghosts are not known here, so their entries stay.
struct DropWeakCouplings {
  using Widths = Lanes<2, 4, 8, 16, 32>;
  using Total = Index;
  AnyCsrView a;
  Index owned;
  const std::uint32_t* cutoffs;
  Index* ends;

  template <class Group>
  CAIRN_KERNEL Index operator()(Group lanes, Index row) const {
    constexpr int batch = CAIRN_GPU_COMPILER ? 4 : 1;
    const Range entries = a.entries(row);
    const std::uint32_t cutoff = cutoffs[row];
    Index end = entries.first;
    CAIRN_NO_UNROLL
    for (const Index first : Range{entries.first, entries.last, batch * lanes.size()}) {
      PackedEntry read[batch];
      bool stays[batch];
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        const Index k = first + b * lanes.size() + lanes.rank();
        read[b] = k < entries.last ? a.words()[k] : PackedEntry{-1, 0};
      }
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        const Index column = read[b].column;
        const bool may_go = column >= 0 && column < owned && column != row && size_of(read[b]) < cutoff;
        stays[b] = column >= 0 && size_of(read[b]) >= (may_go ? cutoffs[column] : 0);
      }
      lanes.sync();
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        const Tally tally = lanes.count_before(stays[b]);
        if (stays[b]) a.words()[end + tally.before] = read[b];
        end += tally.total;
      }
    }
    if (!lanes.leader()) return 0;
    ends[row] = end;
    return end - entries.first;
  }
};

}  // namespace cairn
