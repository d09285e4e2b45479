// The host's RowTable. A core pays for instructions and for passes over empty slots, not for space. So the sums lie in
// the lane's cells, and scratch holds only the list of those in use.
#pragma once

#include "sparse/host/row_sort.hpp"
#include "sparse/product/row_table.hpp"

#if !CAIRN_GPU_COMPILER
namespace cairn {
namespace host {

// A formula collects one table before it opens the next, so they all share the cells.
template <class Cells>
struct LaneWith : Lane {
  Cells cells;
};

}  // namespace host

template <class Cells, Adding adding>
class RowTable<host::LaneWith<Cells>, adding> {
 public:
  RowTable(host::LaneWith<Cells> lane, unsigned char* memory, Index slots, double /*bound*/ = 1)
      : cells_(lane.cells),
        list_(reinterpret_cast<Index*>(memory)),
        sums_(reinterpret_cast<double*>(list_ + in_whole_quads(slots))),
        slots_(slots) {}

  static void give_up_early() {}

  // Adds the terms of one row, which term(k) gives.
  template <class Source>
  void add(Count count, const Source& term) {
    if (__builtin_expect(listed_ + count > 3 * slots_, 0)) {
      full_ = true;
      return;
    }
    for (Count k = 0; k < count; ++k) {
      const Term next = term(k);
      listed_ += cells_.add(next.column, next.value, list_ + listed_) ? 1 : 0;
    }
  }

  Entries collect() {
    if (full_ || listed_ > slots_) {
      for (Count k = 0; k < listed_; ++k) cells_.take(list_[k]);
      return {list_, sums_, -1};
    }
    for (Count k = 0; k < listed_; ++k) sums_[k] = cells_.take(list_[k]);
    return {list_, sums_, static_cast<Index>(listed_)};
  }

 private:
  Cells cells_;
  Index* list_;  // in a full table it runs on into the sums, to three times the slots
  double* sums_;
  Count slots_;
  Count listed_ = 0;
  bool full_ = false;
};

template <class Cells, Adding adding>
double add_entries(RowTable<host::LaneWith<Cells>, adding>& table, double factor, const AnyCsrView& matrix,
                   Range entries, RestOfDiagonal rest = {}) {
  double sum = 0;
  const auto times_factor = [&](Index column, double value) {
    const Term term{column, factor * value};
    sum += term.value;
    return term;
  };
  if (matrix.packed()) {
    const PackedEntry* const words = matrix.words() + entries.first;
    table.add(entries.size(), [&](Count k) { return times_factor(words[k].column, rest.value_of(words[k])); });
  } else {
    const Index* const columns = matrix.columns.first + entries.first;
    const double* const values = matrix.values.first + entries.first;
    table.add(entries.size(), [&](Count k) { return times_factor(columns[k], values[k]); });
  }
  return sum;
}

template <class Cells>
void copy_sorted(host::LaneWith<Cells> lane, Entries row, double scale, const AnyEntries& to) {
  copy_sorted(static_cast<const host::Lane&>(lane), row, scale, to);
}
template <class Cells>
Entries move_to_front(host::LaneWith<Cells> lane, Entries all, Index limit, ColumnOrder order) {
  return move_to_front(static_cast<const host::Lane&>(lane), all, limit, order);
}

}  // namespace cairn
#endif
