// The host's RowTable. A core pays for mispredicted branches and for passes over empty slots, not for space. So the
// hash table lies in blank memory and is so empty that a search nearly always ends at once, and scratch holds the list
// of the cells in use, by which they are collected and blanked again.
#pragma once

#include "sparse/host/row_sort.hpp"
#include "sparse/row_builder_kernels.hpp"

#if !CAIRN_GPU_COMPILER
namespace cairn {
namespace host {

constexpr std::size_t table_blank_ratio = 16;

template <class Formula>
inline constexpr std::size_t blank_ratio<BuildRows<Formula>> = table_blank_ratio;

}  // namespace host

template <Adding adding>
class RowTable<host::Lane, adding> {
 public:
  RowTable(host::Lane lane, unsigned char* memory, Index slots, double /*bound*/ = 1)
      : cells_(reinterpret_cast<Cell*>(lane.blank() + (memory - lane.scratch()) * host::table_blank_ratio)),
        used_(reinterpret_cast<Index*>(memory)),
        sums_(reinterpret_cast<double*>(used_ + in_whole_quads(slots))),
        slots_(slots),
        shift_(shift_for(table_bytes(slots) * host::table_blank_ratio / sizeof(Cell))) {}

  bool full() const { return count_ > slots_; }

  // Adds up to four terms, which term(k) gives. All are hashed before the first is stored, since a core may hold back
  // loads until it knows where the earlier stores go.
  template <int size, class Source>
  void add(const Source& term) {
    if (full()) return;
    Term terms[size];
    std::uint32_t places[size];
    CAIRN_UNROLL
    for (int k = 0; k < size; ++k) {
      terms[k] = term(k);
      places[k] = key_of(terms[k]) * 0x9e3779b1U >> shift_;
    }
    CAIRN_UNROLL
    for (int k = 0; k < size; ++k) add_from(places[k], terms[k]);
  }

  Entries collect() {
    const bool overflowed = full();
    for (Index k = 0; k < count_; ++k) {
      Cell& cell = cells_[used_[k]];
      used_[k] = static_cast<Index>(cell.key - 1);
      if (!overflowed) sums_[k] = cell.sum;
      cell = {};
    }
    return {used_, sums_, overflowed ? -1 : count_};
  }

 private:
  struct Cell {
    double sum;
    std::uint32_t key;  // the column plus one, or 0 if the cell is vacant
  };

  static std::uint32_t key_of(Term term) { return term.column + 1; }

  void add_from(std::uint32_t place, Term term) {
    const std::uint32_t key = key_of(term);
    std::uint32_t found = cells_[place].key;
    // One test for "neither vacant nor this column's", since which of the two it is cannot be predicted.
    while (__builtin_expect(std::uint64_t{found} * (found ^ key) != 0, 0)) {
      place = (place + 1) & ~0U >> shift_;
      found = cells_[place].key;
    }
    cells_[place].key = key;
    cells_[place].sum += term.value;
    used_[count_] = static_cast<Index>(place);
    count_ += found == 0 ? 1 : 0;
  }

  // Leaves as many of a hash's 32 bits as there is room for.
  static int shift_for(std::size_t cells) { return __builtin_clzll(smaller<std::size_t>(cells | 2, INT32_MAX)) - 31; }

  Cell* cells_;
  Index* used_;  // in a full table it may run on into the sums
  double* sums_;
  Index slots_;
  int shift_;
  Index count_ = 0;
};

template <Adding adding>
double add_entries(RowTable<host::Lane, adding>& table, double factor, const CsrView& matrix, Range entries) {
  double sum = 0;
  const auto term = [&](int k) {
    const double value = factor * matrix.values[Count{entries.first} + k];
    sum += value;
    return Term{matrix.columns[Count{entries.first} + k], value};
  };
  for (; entries.size() >= 4; entries.first += 4) table.template add<4>(term);
  if (entries.size() >= 2) {
    table.template add<2>(term);
    entries.first += 2;
  }
  if (entries.size() > 0) table.template add<1>(term);
  return sum;
}

}  // namespace cairn
#endif
