// Kernels that check a caller's compressed rows, and put each row's entries in global order.
#pragma once

#include "parcsr/assembly/typed_array_kernels.hpp"
#include "sparse/truncation/truncation_rule.hpp"

namespace cairn {

// The indices from `first` up to `end`.
struct GlobalRange {
  GlobalIndex first, end;

  CAIRN_KERNEL bool holds(GlobalIndex index) const { return first <= index && index < end; }
};

struct FindBadOffset {
  using Total = FirstIndex;
  Integers offsets;
  int base;

  CAIRN_KERNEL FirstIndex operator()(Index i) const {
    const bool good = i == 0 ? offsets[0] == base : offsets[i] >= offsets[i - 1];
    return good ? FirstIndex{} : FirstIndex{i};
  }
};

struct FindIndexOutside {
  using Total = FirstIndex;
  Integers indices;
  GlobalRange range;

  CAIRN_KERNEL FirstIndex operator()(Index k) const { return range.holds(indices[k]) ? FirstIndex{} : FirstIndex{k}; }
};

template <class To>
struct SubtractBase {
  Integers from;
  int base;
  To* to;

  CAIRN_KERNEL void operator()(Index k) const { to[k] = static_cast<To>(from[k] - base); }
};

struct LookUpColumns {
  Integers places;
  int base;
  const Index* table;
  Index* columns;

  CAIRN_KERNEL void operator()(Index k) const { columns[k] = table[places[k] - base]; }
};

// The columns of each of some blocks.
struct ExpandBlockColumns {
  const GlobalIndex* blocks;
  int size;
  GlobalIndex* columns;

  CAIRN_KERNEL void operator()(Index k) const { columns[k] = blocks[k / size] * size + k % size; }
};

// CSR or block CSR whose columns, less `first_column`, are in the joined numbering.
struct GivenPart {
  Integers offsets, columns;  // null if the part is absent
  GlobalIndex first_column = 0;
};

// A term is the place of a value in the caller's arrays, counted through diag and on through offd.
struct GivenEntry {
  Index column, term;
};

// A caller's one or two parts, read as scalar rows.
struct GivenRows {
  GivenPart diag, offd;
  int base = 0, block_size = 1;
  bool blocks_by_column = false;
  Index diag_terms = 0;

  struct Row {
    Range diag, offd;   // of blocks
    int line;           // within each block
    Index first, size;  // among the entries of all rows
  };

  CAIRN_KERNEL Row row(Index number) const {
    const Index block_row = block_size == 1 ? number : number / block_size;
    const int line = number - block_row * block_size;
    const Range own = blocks_of(diag, block_row), other = blocks_of(offd, block_row);
    const Index size = (own.size() + other.size()) * block_size;
    return {own, other, line, (own.first + other.first) * block_size * block_size + line * size, size};
  }

  CAIRN_KERNEL GivenEntry entry(const Row& of, Index k) const {
    const Index block = block_size == 1 ? k : k / block_size;
    const int across = k - block * block_size;
    const bool owned = block < of.diag.size();
    const Index place = owned ? of.diag.first + block : of.offd.first + block - of.diag.size();
    const GlobalIndex column = owned ? diag.columns[place] - diag.first_column : offd.columns[place];
    const int within = blocks_by_column ? across * block_size + of.line : of.line * block_size + across;
    return {static_cast<Index>(column) * block_size + across,
            (owned ? 0 : diag_terms) + place * block_size * block_size + within};
  }

 private:
  CAIRN_KERNEL Range blocks_of(const GivenPart& part, Index block_row) const {
    if (part.offsets.data == nullptr) return {0, 0};
    return {static_cast<Index>(part.offsets[block_row] - base), static_cast<Index>(part.offsets[block_row + 1] - base)};
  }
};

struct RowOrderCensus {
  int moved = 0;    // some term is not at its own place
  int refused = 0;  // some row has a column twice, or is long and in no order

  CAIRN_ANYWHERE void merge(const RowOrderCensus& other) {
    moved |= other.moved;
    refused |= other.refused;
  }
};

// Writes the pattern in global order, with each entry's term. A row that ascends but for its first entry, as hypre's
// rows do, takes time in proportion to its length. In any other, each entry counts those that go before it.
struct OrderRows {
  using Widths = Lanes<1, 4, 8, 32>;
  using Total = RowOrderCensus;
  static constexpr Index longest_counted_row = 512;

  GivenRows rows;
  ColumnOrder order;
  Index *offsets, *columns, *terms;

  template <class Group>
  CAIRN_KERNEL RowOrderCensus operator()(Group lanes, Index number) const {
    const GivenRows::Row row = rows.row(number);
    if (lanes.leader()) offsets[number + 1] = row.first + row.size;
    RowOrderCensus census;
    const bool sorted = !lanes.any(!place_first_entry(lanes, row, census));
    lanes.sync();
    if (sorted) return census;
    return {1, row.size <= longest_counted_row && place_by_counting(lanes, row) ? 0 : 1};
  }

 private:
  CAIRN_KERNEL Index key(const GivenRows::Row& row, Index k) const { return order(rows.entry(row, k).column); }
  CAIRN_KERNEL void store(Index place, GivenEntry entry) const {
    columns[place] = entry.column;
    terms[place] = entry.term;
  }

  // The first entry came to the front by a swap, or by moving the others back. False if the result does not ascend.
  template <class Group>
  CAIRN_KERNEL bool place_first_entry(Group lanes, const GivenRows::Row& row, RowOrderCensus& census) const {
    const Index first_key = row.size > 0 ? key(row, 0) : 0;
    Index home = 0;
    for (const Index k : lanes.share({1, row.size})) home += key(row, k) < first_key ? 1 : 0;
    home = lanes.sum(home);
    const bool swapped = home > 1 && key(row, home) < key(row, 1);
    const auto source = [&](Index place) {
      if (place >= home) return place == home ? 0 : place;
      if (swapped) return place == 0 ? home : place;
      return place + 1;
    };
    bool ascends = true;
    for (const Index place : lanes.share({0, row.size})) {
      const GivenEntry entry = rows.entry(row, source(place));
      if (place > 0 && key(row, source(place - 1)) >= order(entry.column)) ascends = false;
      if (entry.term != row.first + place) census.moved = 1;
      store(row.first + place, entry);
    }
    return ascends;
  }

  // False if a column comes twice.
  template <class Group>
  CAIRN_KERNEL bool place_by_counting(Group lanes, const GivenRows::Row& row) const {
    bool distinct = true;
    for (const Index k : lanes.share({0, row.size})) {
      const GivenEntry entry = rows.entry(row, k);
      const Index own_key = order(entry.column);
      Index before = 0, equal = 0;
      for (const Index other : Range{0, row.size}) {
        const Index other_key = key(row, other);
        before += other_key < own_key ? 1 : 0;
        equal += other_key == own_key ? 1 : 0;
      }
      if (equal == 1) store(row.first + before, entry);
      distinct = distinct && equal == 1;
    }
    return distinct;
  }
};

// Each term's row and column, for a sort of them all.
struct ListTerms {
  using Widths = Lanes<1, 32>;
  GivenRows given;
  GlobalIndex first_row;
  GlobalIndex* rows;
  Index* columns;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index number) const {
    const GivenRows::Row row = given.row(number);
    for (const Index k : lanes.share({0, row.size})) {
      const GivenEntry entry = given.entry(row, k);
      rows[entry.term] = first_row + number;
      columns[entry.term] = entry.column;
    }
  }
};

}  // namespace cairn
