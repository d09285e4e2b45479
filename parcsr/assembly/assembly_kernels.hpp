// Kernels that bring a caller's entries, which may come in any order and from any rank, into global order.
#pragma once

#include "parcsr/assembly/row_input_kernels.hpp"

namespace cairn {

struct MarkOutgoing {
  const GlobalIndex* rows;
  GlobalRange owned;
  Index* marks;

  CAIRN_KERNEL void operator()(Index k) const { marks[k] = owned.holds(rows[k]) ? 0 : 1; }
};

// Lists the entries that leave, with their rows as keys.
struct ListOutgoing {
  const GlobalIndex* rows;
  const Index* outgoing_before;
  Index* outgoing;
  std::uint64_t* keys;

  CAIRN_KERNEL void operator()(Index k) const {
    const Index place = outgoing_before[k];
    if (outgoing_before[k + 1] == place) return;
    outgoing[place] = k;
    keys[place] = rows[k];
  }
};

// Lists the caller's `count` entries without those that leave, and then the incoming ones.
struct ListStaying {
  const Index* outgoing_before;
  Index count;
  Index* sources;

  CAIRN_KERNEL void operator()(Index k) const {
    if (k < count && outgoing_before[k + 1] != outgoing_before[k]) return;
    sources[k - outgoing_before[smaller(k, count)]] = k;
  }
};

// Keys that ascend in global order.
struct MakeEntryKeys {
  const GlobalIndex* rows;
  GlobalIndex first_row;
  const Index* columns;
  ColumnOrder order;
  int column_bits;
  std::uint64_t* keys;

  CAIRN_KERNEL void operator()(Index k) const {
    keys[k] = static_cast<std::uint64_t>(rows[k] - first_row) << column_bits | order(columns[k]);
  }
};

// Looks for a key that is not above the one before it.
struct FindUnsortedKey {
  using Total = FirstIndex;
  const std::uint64_t* keys;

  CAIRN_KERNEL FirstIndex operator()(Index k) const {
    return k > 0 && keys[k] <= keys[k - 1] ? FirstIndex{k} : FirstIndex{};
  }
};

struct NumberTerms {
  Index* numbers;

  CAIRN_KERNEL void operator()(Index k) const { numbers[k] = k; }
};

struct MarkFirstTerms {
  const std::uint64_t* keys;
  Index* marks;

  CAIRN_KERNEL void operator()(Index k) const { marks[k] = k == 0 || keys[k] != keys[k - 1] ? 1 : 0; }
};

// Gives each entry its column and the place of its first term. Runs over one term more than there are, to close the
// last entry.
struct ListEntries {
  const Index* entries_before;
  Index terms;
  const std::uint64_t* keys;
  int column_bits;
  ColumnOrder order;
  Index* first_terms;
  Index* columns;

  CAIRN_KERNEL void operator()(Index k) const {
    const Index entry = entries_before[k];
    if (k < terms && entries_before[k + 1] == entry) return;
    first_terms[entry] = k;
    if (k < terms) columns[entry] = column_at(static_cast<Index>(keys[k] & ((std::uint64_t{1} << column_bits) - 1)));
  }

  // The inverse of `order`.
  CAIRN_KERNEL Index column_at(Index place) const {
    if (place < order.ghosts_below) return place + order.owned;
    return place - order.ghosts_below < order.owned ? place - order.ghosts_below : place;
  }
};

struct FindRowOffsets {
  const std::uint64_t* keys;
  Index terms;
  int column_bits;
  const Index* entries_before;
  Index* offsets;

  CAIRN_KERNEL void operator()(Index row) const {
    offsets[row] = entries_before[first_not_below(keys, {0, terms}, static_cast<std::uint64_t>(row) << column_bits)];
  }
};

}  // namespace cairn
