// Formulas for the rows of sparse products.
#pragma once

#include "sparse/product/row_builder_kernels.hpp"

namespace cairn {

// The row of `matrix` that factor k multiplies; nothing past the last factor. Callers look it up one turn ahead.
template <class Factors>
CAIRN_KERNEL Range row_for(const Factors& factors, Index k, const AnyCsrView& matrix) {
  return k < factors.count ? matrix.between_offsets(factors.columns[k]) : Range{0, 0};
}

// Row i of A B is the sum over k of a_ik B_k. The lanes share one row of B at a time, unless those are short.
struct ProductRow {
  using Widths = Lanes<1, 4, 8, 16, 32>;
  AnyCsrView a, b;
  bool b_in_fours;

  template <class Group>
  CAIRN_KERNEL BuiltRow build(Group lanes, Index row, unsigned char* memory, TableSizes sizes) const {
    const StoredRow factors(a, row);
    if constexpr (Group::concurrent) {
      if (b_in_fours) return share_fours(lanes, factors, memory, sizes.row);
    }
    RowTable<Group, Adding::in_turn> table(lanes, memory, sizes.row);
    if constexpr (std::is_same_v<Group, SingleLane>) {
      if (b_in_fours) return add_fours(table, factors);
    } else if constexpr (!Group::concurrent) {
      if (b_in_fours) return add_one_by_one(table, factors);
    }
    double sum = 0;
    Range next = row_for(factors, 0, b);
    CAIRN_NO_UNROLL
    for (const Index k : Range{0, factors.count}) {
      const Range terms = lanes.share(next);
      next = row_for(factors, k + 1, b);
      sum += add_entries(table, factors.values[k], b, terms);
      lanes.sync();
    }
    return {table.collect(), 1, lanes.sum(sum)};
  }

 private:
  CAIRN_KERNEL Terms terms_for(const StoredRow& factors, Index k) const {
    return k < factors.count ? Terms::of_four(factors.values[k], b, factors.columns[k]) : Terms();
  }

  // Each lane takes whole rows of B.
  template <class Group>
  CAIRN_KERNEL BuiltRow share_fours(Group lanes, const StoredRow& factors, unsigned char* memory, Index slots) const {
    double sum = 0;
    double bound = 0;
    CAIRN_NO_UNROLL
    for (const Index k : lanes.share({0, factors.count})) {
      const Terms terms = terms_for(factors, k);
      CAIRN_UNROLL
      for (const double value : terms.values) {
        sum += value;
        bound += fabs(value);
      }
    }
    RowTable<Group, Adding::at_once> table(lanes, memory, slots, lanes.sum(bound));
    CAIRN_NO_UNROLL
    for (Index k = lanes.rank(); warp_goes_on(lanes, k < factors.count && !table.full()); k += lanes.size()) {
      table.add_in_step(table.full() ? Terms() : terms_for(factors, k));
    }
    return {table.collect(), 1, lanes.sum(sum)};
  }

  // For a core, which looks ahead by itself.
  template <class Table>
  CAIRN_KERNEL BuiltRow add_one_by_one(Table& table, const StoredRow& factors) const {
    double sum = 0;
    for (const Index k : Range{0, factors.count})
      sum += add_entries(table, factors.values[k], b, b.entries(factors.columns[k]));
    return {table.collect(), 1, sum};
  }

  // Each row of B is loaded one turn ahead.
  template <class Table>
  CAIRN_KERNEL BuiltRow add_fours(Table& table, const StoredRow& factors) const {
    double sum = 0;
    Terms next = terms_for(factors, 0);
    CAIRN_NO_UNROLL
    for (Index k = 0; k < factors.count && !table.full(); ++k) {
      const Terms terms = next;
      next = terms_for(factors, k + 1);
      if (terms.count > 0) table.add(terms);
      sum += terms.values[0] + terms.values[1] + terms.values[2] + terms.values[3];
    }
    return {table.collect(), 1, sum};
  }
};

// A matrix whose rows are each shared by 2^lanes_log2 lanes. It is not in packed fours.
struct SharedRows {
  AnyCsrView matrix;
  int lanes_log2;
  const double* full_diagonal = nullptr;

  template <class Group, class Table, class Factors>
  CAIRN_KERNEL void add_to(Group lanes, Table& table, const Factors& factors) const {
    int shift = Group::concurrent ? lanes_log2 : 0;
    while ((1 << shift) > lanes.size()) --shift;
    const int sharers = 1 << shift;
    const int member = lanes.rank() & (sharers - 1);
    Index k = lanes.rank() >> shift;
    Range next = row_for(factors, k, matrix);
    Range left{0, 0};
    double factor = 0;
    RestOfDiagonal rest;
    CAIRN_NO_UNROLL
    while (warp_goes_on(lanes, !table.full() && (left.size() > 0 || k < factors.count))) {
      if (left.size() <= 0 && k < factors.count) {
        left = next;
        factor = factors.values[k];
        if (full_diagonal != nullptr) rest = {full_diagonal, factors.columns[k]};
        k += lanes.size() >> shift;
        next = row_for(factors, k, matrix);
      }
      const bool has_terms = member < left.size() && !table.full();
      table.add_in_step(has_terms ? Terms(factor, matrix, {left.first + member, left.last, sharers}, rest) : Terms());
      left.first = smaller(left.first + Terms::size * sharers, left.last);
    }
  }
};

// Packed rows of at most four entries. Reading a plain row touches four sectors, one after the other, and that would be
// most of the Galerkin product's time.
struct ShortRows {
  static constexpr Index slots = PackedFour::size;
  const PackedFour* fours;

  template <class Group, class Table>
  CAIRN_KERNEL void add_to(Group lanes, Table& table, Entries factors) const {
    const Index count = slots * factors.count;
    CAIRN_NO_UNROLL
    for (Index first = lanes.rank(); warp_goes_on(lanes, first < count && !table.full());
         first += Terms::size * lanes.size()) {
      Terms terms;
      if (first < count && !table.full()) {
        CAIRN_UNROLL
        for (int b = 0; b < Terms::size; ++b) {
          const bool present = first + b * lanes.size() < count;
          const auto k = static_cast<std::uint32_t>(present ? first + b * lanes.size() : first);
          const PackedEntry entry = fours[factors.columns[k / slots]].at[k % slots];
          terms.columns[b] = entry.column;
          terms.values[b] = factors.values[k / slots] * (present ? entry.value() : 0);
        }
        terms.count = Terms::size;
      }
      table.add_in_step(terms);
    }
  }
};

struct ShortRowsReport {
  Largest<double> entry;
  Largest<int> misfit;

  CAIRN_ANYWHERE void merge(const ShortRowsReport& other) {
    entry.merge(other.entry);
    misfit.merge(other.misfit);
  }
};

// The report is of the whole matrix, also where it does not fit.
struct PackShortRows {
  using Total = ShortRowsReport;
  using Widths = Lanes<ShortRows::slots>;
  AnyCsrView matrix;
  PackedFour* fours;

  template <class Group>
  CAIRN_KERNEL Total operator()(Group lanes, Index row) const {
    const StoredRow own(matrix, row);
    Total report;
    for (const Index k : lanes.share({0, larger(own.count, ShortRows::slots)})) {
      const double value = k < own.count ? own.values[k] : 0;
      const PackedEntry entry = own.padded_entry(k);
      if (k < ShortRows::slots) fours[row].at[k] = entry;
      report.merge({{fabs(value)}, {k >= ShortRows::slots || entry.value() != value ? 1 : 0}});
    }
    return report;
  }
};

struct FindLargestOfFours {
  using Total = Largest<double>;
  const PackedFour* fours;

  CAIRN_KERNEL Total operator()(Index row) const { return {fours[row].largest_value()}; }
};

// Adds to a table each factor times its row. The host has forms of its own.
template <class Group, class Table, class Factors, class Rows>
CAIRN_KERNEL void add_rows(Group lanes, Table& table, const Factors& factors, const Rows& rows) {
  rows.add_to(lanes, table, factors);
}

// Row i of R A P is (R_i A) P. R_i A lives only in the inner table, so no product of two is ever stored.
template <class RowsOfP>
struct GalerkinRow {
  using Widths =
      std::conditional_t<std::is_same_v<RowsOfP, ShortRows>, Lanes<4, 8, 16, 32, 64, 128, 256>, Lanes<8, 32, 128>>;
  AnyCsrView r;
  SharedRows a;
  RowsOfP p;
  const double* a_magnitudes;
  const Largest<double>* p_largest;

  template <class Group>
  CAIRN_KERNEL BuiltRow build(Group lanes, Index row, unsigned char* memory, TableSizes sizes) const {
    const StoredRow r_row(r, r.between_offsets(row));
    double bound = 0;
    if constexpr (Group::concurrent) {
      CAIRN_NO_UNROLL
      for (const Index k : lanes.share({0, r_row.count}))
        bound += fabs(r_row.values[k]) * a_magnitudes[r_row.columns[k]];
      // The sum's last bit depends on the number of lanes. Off the powers of two, that cannot change the tables' scale.
      bound = 1.0123456789 * lanes.sum(bound);
    }
    rejoin_warp(lanes);
    RowTable<Group, Adding::at_once> inner(lanes, memory + table_bytes(sizes.row), sizes.inner, bound);
    if (sizes.can_grow) inner.give_up_early();
    add_rows(lanes, inner, r_row, a);
    const Entries ra = inner.collect();

    RowTable<Group, Adding::at_once> outer(lanes, memory, sizes.row, bound * p_largest->value);
    if (sizes.can_grow) outer.give_up_early();
    add_rows(lanes, outer, ra, p);
    const Entries rap = outer.collect();
    return {ra.count < 0 ? ra : rap, 1, 0, ra.count};
  }
};

// A lower bound on the nonzeros of A B: each of its rows is as long as any row of B that it draws on.
struct BoundProduct {
  using Widths = Lanes<1, 4, 32>;
  using Total = Count;
  AnyCsrView a, b;

  template <class Group>
  CAIRN_KERNEL Count operator()(Group lanes, Index row) const {
    Index longest = 0;
    for (const Index k : lanes.share(a.entries(row))) longest = larger(longest, b.entries(a.columns[k]).size());
    longest = lanes.max(longest);
    return lanes.leader() ? longest : 0;
  }
};

}  // namespace cairn

#ifdef CAIRN_TARGET_HOST
#include "sparse/product/host/product.hpp"
#endif
