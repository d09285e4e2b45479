// Kernels that move between global columns, the joined numbering, and diag and offd.
#pragma once

#include "device/atomic.hpp"
#include "parcsr/column_numbering.hpp"
#include "sparse/any_csr.hpp"

namespace cairn {

struct LocalizeColumns {
  ColumnNumbering numbering;
  const GlobalIndex* global;
  Index* local;

  CAIRN_KERNEL void operator()(Index k) const { local[k] = numbering.local(global[k]); }
};

struct GlobalizeColumns {
  ColumnNumbering numbering;
  const Index* local;
  GlobalIndex* global;

  CAIRN_KERNEL void operator()(Index k) const { global[k] = numbering.global(local[k]); }
};

struct CountForeign {
  using Total = Index;
  ColumnNumbering numbering;
  const GlobalIndex* columns;

  CAIRN_KERNEL Index operator()(Index k) const { return numbering.owns(columns[k]) ? 0 : 1; }
};

// In any order.
struct ListForeign {
  ColumnNumbering numbering;
  const GlobalIndex* columns;
  GlobalIndex* list;
  Index* listed;

  CAIRN_KERNEL void operator()(Index k) const {
    if (!numbering.owns(columns[k])) list[atomic_add(listed, 1)] = columns[k];
  }
};

struct GhostCensus {
  Index all = 0, below = 0;

  CAIRN_ANYWHERE void merge(const GhostCensus& other) {
    all += other.all;
    below += other.below;
  }
};

struct FlagDistinctGhosts {
  using Total = GhostCensus;
  ColumnNumbering numbering;
  const GlobalIndex* sorted;
  Index* flags;

  CAIRN_KERNEL GhostCensus operator()(Index k) const {
    const Index flag = !numbering.owns(sorted[k]) && (k == 0 || sorted[k] != sorted[k - 1]) ? 1 : 0;
    flags[k] = flag;
    return {flag, sorted[k] < numbering.first ? flag : 0};
  }
};

// `places` is the scan of flags.
struct KeepFlagged {
  const GlobalIndex* all;
  const Index* places;
  GlobalIndex* kept;

  CAIRN_KERNEL void operator()(Index k) const {
    if (places[k + 1] != places[k]) kept[places[k]] = all[k];
  }
};

struct CountGhostsBelow {
  using Total = Index;
  ColumnNumbering numbering;

  CAIRN_KERNEL Index operator()(Index ghost) const { return numbering.ghosts[ghost] < numbering.first ? 1 : 0; }
};

struct FlagUsedGhosts {
  AnyCsrView joined;
  Index owned;
  Index* flags;

  CAIRN_KERNEL void operator()(Index row) const {
    for (const Index k : ghost_entries(joined, row, owned)) relaxed_store(flags + joined.columns[k] - owned, 1);
  }
};

// Ghost g becomes column new_numbers[g].
struct RenumberGhosts {
  AnyCsrView joined;
  Index owned;
  const Index* new_numbers;

  CAIRN_KERNEL void operator()(Index row) const {
    for (const Index k : joined.in_packed_fours() ? PackedFour::places(row) : ghost_entries(joined, row, owned)) {
      if (joined.columns[k] >= owned) joined.columns[k] = new_numbers[joined.columns[k] - owned];
    }
  }
};

struct MeasureBlocks {
  CsrView joined;
  Index owned;
  Index *diag_ends, *offd_lengths;

  CAIRN_KERNEL void operator()(Index row) const {
    const Range ghosts = ghost_entries(joined, row, owned);
    diag_ends[row] = ghosts.first;
    offd_lengths[row] = ghosts.size();
  }
};

// The rows of `offd` have their places already.
struct CopyGhostEntries {
  using Widths = Lanes<1, 4, 32>;
  CsrView joined;
  Index owned;
  CsrView offd;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = offd.entries(row);
    const Index shift = joined.ends[row] - entries.last;
    for (const Index k : lanes.share(entries)) {
      offd.columns[k] = joined.columns[k + shift] - owned;
      offd.values[k] = joined.values[k + shift];
    }
  }
};

}  // namespace cairn
