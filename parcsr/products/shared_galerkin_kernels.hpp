// Kernels for the rows that several ranks have shares of. Their items are the shares that have arrived, of which a
// row's first one does its work.
#pragma once

#include "sparse/product/row_builder_kernels.hpp"

namespace cairn {

struct NumberPlaces {
  Index* numbers;

  CAIRN_KERNEL void operator()(Index place) const { numbers[place] = place; }
};

struct Arrivals {
  const Index* rows;  // to which each share belongs
  CsrView of_rows;    // its columns are each row's shares, ascending

  CAIRN_KERNEL bool is_first(Index share) const { return of_rows.columns[of_rows.starts[rows[share]]] == share; }
};

struct CountOwnEntries {
  using Total = Index;
  Arrivals arrivals;
  CsrView own;

  CAIRN_KERNEL Index operator()(Index share) const {
    return arrivals.is_first(share) ? own.entries(arrivals.rows[share]).size() : 0;
  }
};

// The owner's share comes first, and the others' in the order of the ranks.
struct SumOfShares {
  using Widths = Lanes<1, 4, 8, 32>;
  Arrivals arrivals;
  CsrView own, arrived;

  template <class Group>
  CAIRN_KERNEL BuiltRow build(Group lanes, Index share, unsigned char* memory, TableSizes sizes) const {
    const Index row = arrivals.rows[share];
    const bool works = arrivals.is_first(share);
    RowTable<Group, Adding::in_turn> table(lanes, memory, sizes.row);
    add_entries(table, 1, own, lanes.share(works ? own.entries(row) : Range{0, 0}));
    lanes.sync();
    CAIRN_NO_UNROLL
    for (const Index k : works ? arrivals.of_rows.entries(row) : Range{0, 0}) {
      add_entries(table, 1, arrived, lanes.share(arrived.entries(arrivals.of_rows.columns[k])));
      lanes.sync();
    }
    return {table.collect()};
  }
};

// The entries of the sums lie in the arrays of `own`, from `first` on.
struct PointToSums {
  Arrivals arrivals;
  CsrView sums;
  Index first;
  CsrView own;

  CAIRN_KERNEL void operator()(Index share) const {
    if (!arrivals.is_first(share)) return;
    own.starts[arrivals.rows[share]] = first + sums.starts[share];
    own.ends[arrivals.rows[share]] = first + sums.ends[share];
  }
};

}  // namespace cairn
