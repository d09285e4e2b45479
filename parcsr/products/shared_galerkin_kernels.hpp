#pragma once

#include "sparse/product/row_builder_kernels.hpp"

namespace cairn {

struct NumberPlaces {
  Index* numbers;

  CAIRN_KERNEL void operator()(Index place) const { numbers[place] = place; }
};

// The formula for a row that ranks have shares of. The owner's comes first, and the others' in the order of the ranks.
struct SumOfShares {
  using Widths = Lanes<1, 4, 8, 32>;
  CsrView own, arrived;
  CsrView arrivals;  // its columns are the rows of `arrived` that belong to each row

  template <class Group>
  CAIRN_KERNEL BuiltRow build(Group lanes, Index row, unsigned char* memory, TableSizes sizes) const {
    RowTable<Group, Adding::in_turn> table(lanes, memory, sizes.row);
    add_entries(table, 1, own, lanes.share(own.entries(row)));
    lanes.sync();
    CAIRN_NO_UNROLL
    for (const Index k : arrivals.entries(row)) {
      add_entries(table, 1, arrived, lanes.share(arrived.entries(arrivals.columns[k])));
      lanes.sync();
    }
    return {table.collect()};
  }
};

}  // namespace cairn
