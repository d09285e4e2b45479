// Kernels that move between global columns, the joined numbering, and diag and offd.
#pragma once

#include "device/atomic.hpp"
#include "parcsr/column_numbering.hpp"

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

struct FlagDistinct {
  const GlobalIndex* sorted;
  Index* flags;

  CAIRN_KERNEL void operator()(Index k) const { flags[k] = k == 0 || sorted[k] != sorted[k - 1] ? 1 : 0; }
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

CAIRN_KERNEL Range ghost_entries(const CsrView& joined, Index row, Index owned) {
  const Range entries = joined.entries(row);
  return {first_not_below(joined.columns, entries, owned), entries.last};
}

struct FlagUsedGhosts {
  CsrView joined;
  Index owned;
  Index* flags;

  CAIRN_KERNEL void operator()(Index row) const {
    for (const Index k : ghost_entries(joined, row, owned)) relaxed_store(flags + joined.columns[k] - owned, 1);
  }
};

// Ghost g becomes column shift + new_numbers[g].
struct RenumberGhosts {
  CsrView joined;
  Index owned;
  const Index* new_numbers;
  Index shift;

  CAIRN_KERNEL void operator()(Index row) const {
    for (const Index k : ghost_entries(joined, row, owned)) {
      joined.columns[k] = shift + new_numbers[joined.columns[k] - owned];
    }
  }
};

struct MeasureBlocks {
  CsrView joined;
  Index owned;
  Index *diag_lengths, *offd_lengths;

  CAIRN_KERNEL void operator()(Index row) const {
    offd_lengths[row] = ghost_entries(joined, row, owned).size();
    diag_lengths[row] = joined.entries(row).size() - offd_lengths[row];
  }
};

// For the rows and one more.
struct JoinOffsets {
  CsrView diag, offd;
  Index* offsets;

  CAIRN_KERNEL void operator()(Index row) const { offsets[row] = diag.starts[row] + offd.starts[row]; }
};

// Copies between the two forms, whose rows have their places already.
struct MoveBlocks {
  using Widths = Lanes<1, 4, 32>;
  CsrView joined, diag, offd;
  Index owned;
  bool joining;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    move(lanes, diag, diag.entries(row), joined.starts[row], 0);
    move(lanes, offd, offd.entries(row), joined.starts[row] + diag.entries(row).size(), owned);
  }

 private:
  template <class Group>
  CAIRN_KERNEL void move(Group lanes, const CsrView& block, Range entries, Index start, Index first_column) const {
    for (const Index k : lanes.share(entries)) {
      const Index place = start + (k - entries.first);
      if (joining) {
        joined.columns[place] = block.columns[k] + first_column;
        joined.values[place] = block.values[k];
      } else {
        block.columns[k] = joined.columns[place] - first_column;
        block.values[k] = joined.values[place];
      }
    }
  }
};

}  // namespace cairn
