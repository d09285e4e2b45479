// Kernels that move entries between global order and the diag and offd blocks, one thread a row.
#pragma once

#include "sparse/csr.hpp"

namespace cairn {

struct BlockPair {
  CsrView diag, offd;  // offd is all null if there are no ghosts
  Index ghosts_below;

  CAIRN_KERNEL Range ghosts(Index row) const { return offd.starts != nullptr ? offd.entries(row) : Range{0, 0}; }

  // Calls owned(place, k) for each entry k of diag, and ghost(place, k) for each of offd, with its place in global
  // order. Returns the place that follows the row.
  template <class Owned, class Ghost>
  CAIRN_KERNEL Index walk(Index row, Owned owned, Ghost ghost) const {
    const Range all = ghosts(row);
    const Index first_above = first_not_below(offd.columns, all, ghosts_below);
    Index place = diag.starts[row];
    for (const Index k : Range{all.first, first_above}) ghost(place++, k);
    for (const Index k : diag.entries(row)) owned(place++, k);
    for (const Index k : Range{first_above, all.last}) ghost(place++, k);
    return place;
  }
};

// Runs over one row more than there are, for the first offset.
struct ExportRows {
  BlockPair blocks;
  Index rows;
  GlobalIndex first_column;
  const GlobalIndex* column_map;
  int base;
  GlobalIndex* offsets;
  GlobalIndex* columns;
  double* values;

  CAIRN_KERNEL void operator()(Index row) const {
    if (row == rows) {
      offsets[0] = base;
      return;
    }
    const auto owned = [&](Index place, Index k) {
      columns[place] = first_column + blocks.diag.columns[k] + base;
      values[place] = blocks.diag.values[k];
    };
    const auto ghost = [&](Index place, Index k) {
      columns[place] = column_map[blocks.offd.columns[k]] + base;
      values[place] = blocks.offd.values[k];
    };
    offsets[row + 1] = blocks.walk(row, owned, ghost) + base;
  }
};

// A ghost's entry goes into offd, and into the gap behind the row of diag.
struct ImportValues {
  const double* values;
  BlockPair blocks;

  CAIRN_KERNEL void operator()(Index row) const {
    const auto owned = [&](Index place, Index k) { blocks.diag.values[k] = values[place]; };
    const auto ghost = [&](Index place, Index k) {
      blocks.offd.values[k] = values[place];
      blocks.diag.values[blocks.diag.ends[row] + (k - blocks.offd.starts[row])] = values[place];
    };
    blocks.walk(row, owned, ghost);
  }
};

// Turns global order into joined order.
struct PutOwnedFirst {
  CsrView from, to;
  Index owned;

  CAIRN_KERNEL void operator()(Index row) const {
    Index next_owned = from.starts[row];
    Index next_ghost = next_owned;
    for (const Index k : from.entries(row)) next_ghost += from.columns[k] < owned ? 1 : 0;
    for (const Index k : from.entries(row)) {
      const Index place = from.columns[k] < owned ? next_owned++ : next_ghost++;
      to.columns[place] = from.columns[k];
      to.values[place] = from.values[k];
    }
  }
};

}  // namespace cairn
