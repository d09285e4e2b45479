// The pattern of L, as a forest of supernodes. A supernode is a run of columns that are stored with one pattern: a
// dense panel whose rows are those columns themselves and then some of its ancestors' columns. The rows of all panels,
// one after another, are the places.
//
// Supernodes are numbered level by level, the deepest first, and within a level in the order of their parents. So the
// children of a run of supernodes are a run too, and so are its columns, places and entries.
#pragma once

#include "sparse/ldlt/ordering.hpp"

namespace cairn::ldlt {

struct Structure {
  std::vector<Index> order;    // for each column, its row of A
  std::vector<Index> parents;  // of a root, the number of supernodes
  // Where each supernode's run starts, and the last one ends.
  std::vector<Index> column_starts{0}, place_starts{0}, entry_starts{0}, child_starts;
  std::vector<Index> level_starts;
  std::vector<Index> rows;       // for each place, its row of L
  std::vector<Index> in_parent;  // for each place, the row of the parent's panel that has the same row of L, or `none`
  Count nonzeros = 0;            // of L with its diagonal, without the zeros that panels are padded with

  Index size() const { return column_starts.back(); }
  Index supernodes() const { return static_cast<Index>(parents.size()); }
  Index levels() const { return static_cast<Index>(level_starts.size()) - 1; }

  Range level(Index number) const { return run(level_starts, number); }
  Range columns(Index supernode) const { return run(column_starts, supernode); }
  Range places(Index supernode) const { return run(place_starts, supernode); }
  Range children(Index supernode) const { return run(child_starts, supernode); }
  // The places under the diagonal block.
  Range places_below(Index supernode) const {
    return {place_starts[supernode] + columns(supernode).size(), place_starts[supernode + 1]};
  }

 private:
  static Range run(const std::vector<Index>& starts, Index k) { return {starts[k], starts[k + 1]}; }
};

// A panel is stored by columns, each from the diagonal down.
CAIRN_ANYWHERE Index panel_entry(Index height, Index row, Index column) {
  return static_cast<Index>(static_cast<unsigned>(column) * static_cast<unsigned>(2 * height - column - 1) / 2) + row;
}

// Calls visit(row, column, entry) for all that the panels store, in order.
template <class Visit>
void for_each_stored(const Structure& structure, const Visit& visit) {
  Index entry = 0;
  for (const Index supernode : Range{0, structure.supernodes()}) {
    Range places = structure.places(supernode);
    for (const Index column : structure.columns(supernode)) {
      for (const Index place : places) visit(structure.rows[place], column, entry++);
      ++places.first;
    }
  }
}

// A supernode joins its parent if it then holds at most `padding` zeros, and a sixteenth of its entries more.
Structure analyse(const Ordering& ordering, Index padding);

}  // namespace cairn::ldlt
