// Formulas for the rows of sparse products.
#pragma once

#include "sparse/row_builder_kernels.hpp"

namespace cairn {

// Adds factors[k] times row k of `matrix` to a table, for the factors in `share`, and returns the sum of what it added.
// Of each row it takes entry `member` and every `team`-th after it. Each row is looked up one turn ahead.
template <class Table>
CAIRN_KERNEL double add_rows(Table& table, Entries factors, Range share, const CsrView& matrix, int member, int team) {
  const auto look_up = [&](Index k) { return k < share.last ? matrix.entries(factors.columns[k]) : Range{0, 0}; };
  double sum = 0;
  Range next = look_up(share.first);
  CAIRN_NO_UNROLL
  for (const Index k : share) {
    const Range terms{next.first + member, next.last, team};
    next = look_up(k + share.stride);
    sum += add_entries(table, factors.values[k], matrix, terms);
    table.end_turn();
  }
  return sum;
}

CAIRN_KERNEL Entries entries_of(const CsrView& matrix, Index row) {
  const Range entries = matrix.entries(row);
  return {matrix.columns + entries.first, matrix.values + entries.first, entries.size()};
}

// Row i of A B is the sum over k of a_ik B_k. The lanes share one row of B at a time.
struct ProductRow {
  using Widths = Lanes<1, 4, 8, 32>;
  CsrView a, b;

  template <class Group>
  CAIRN_KERNEL BuiltRow build(Group lanes, Index row, unsigned char* memory, TableSizes sizes) const {
    RowTable<Group, Adding::in_turn> table(lanes, memory, sizes.row);
    const Entries factors = entries_of(a, row);
    const double sum = add_rows(table, factors, {0, factors.count}, b, lanes.rank(), lanes.size());
    return {table.collect(), 1, lanes.sum(sum)};
  }
};

// A matrix whose rows are each shared by a team of 2^team_log2 lanes.
struct TeamRows {
  CsrView matrix;
  int team_log2;

  template <class Group, class Table>
  CAIRN_KERNEL void add_to(Group lanes, Table& table, Entries factors) const {
    int shift = Group::concurrent ? team_log2 : 0;
    while ((1 << shift) > lanes.size()) --shift;
    add_rows(table, factors, {lanes.rank() >> shift, factors.count, lanes.size() >> shift}, matrix,
             lanes.rank() & ((1 << shift) - 1), 1 << shift);
  }
};

// Rows of at most four float entries, each in one 32-byte sector. Reading a CSR row touches four sectors, one after
// the other, and that would be most of the Galerkin product's time.
struct ShortRows {
  static constexpr Index slots = 4;
  struct alignas(8) Entry {
    Index column;  // -1 pads
    float value;
  };

  Entry* entries;

  template <class Group, class Table>
  CAIRN_KERNEL void add_to(Group lanes, Table& table, Entries factors) const {
    constexpr int batch = 4;
    const Index count = slots * factors.count;
    CAIRN_NO_UNROLL
    for (Index first = lanes.rank(); first < count && !table.full(); first += batch * lanes.size()) {
      Entry found[batch];
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        const auto k = static_cast<std::uint32_t>(first + b * lanes.size());
        found[b] = static_cast<Index>(k) < count ? entries[Count{factors.columns[k / slots]} * slots + k % slots] : Entry{-1, 0};
      }
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        const auto k = static_cast<std::uint32_t>(first + b * lanes.size());
        if (found[b].column >= 0) table.add(found[b].column, table.prepared(factors.values[k / slots]), found[b].value);
      }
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
  CsrView matrix;
  ShortRows packed;

  template <class Group>
  CAIRN_KERNEL Total operator()(Group lanes, Index row) const {
    const Entries own = entries_of(matrix, row);
    Total report;
    for (const Index k : lanes.share({0, larger(own.count, ShortRows::slots)})) {
      const Index column = k < own.count ? own.columns[k] : -1;
      const double value = k < own.count ? own.values[k] : 0;
      const auto narrow = static_cast<float>(value);
      if (k < ShortRows::slots) packed.entries[Count{row} * ShortRows::slots + k] = {column, narrow};
      report.merge({{fabs(value)}, {k >= ShortRows::slots || narrow != value ? 1 : 0}});
    }
    return report;
  }
};

// Row i of R A P is (R_i A) P. R_i A lives only in the inner table, so no product of two is ever stored.
template <class RowsOfP>
struct GalerkinRow {
  using Widths = std::conditional_t<std::is_same_v<RowsOfP, ShortRows>, Lanes<4, 8, 16, 32, 64, 128, 256>, Lanes<8, 32, 128>>;
  CsrView r;
  TeamRows a;
  RowsOfP p;
  const double* a_magnitudes;
  double p_largest;

  template <class Group>
  CAIRN_KERNEL BuiltRow build(Group lanes, Index row, unsigned char* memory, TableSizes sizes) const {
    const Entries r_row = entries_of(r, row);
    double bound = 0;
    if constexpr (Group::concurrent) {
      CAIRN_NO_UNROLL
      for (const Index k : lanes.share({0, r_row.count})) bound += fabs(r_row.values[k]) * a_magnitudes[r_row.columns[k]];
      bound = lanes.sum(bound);
    }
    RowTable<Group, Adding::at_once> inner(lanes, memory + table_bytes(sizes.row), sizes.inner, bound);
    a.add_to(lanes, inner, r_row);
    const Entries ra = inner.collect();
    if (ra.count < 0) return {ra};

    RowTable<Group, Adding::at_once> outer(lanes, memory, sizes.row, bound * p_largest);
    p.add_to(lanes, outer, ra);
    return {outer.collect(), 1, 0, ra.count};
  }
};

// A lower bound on the nonzeros of A B: each of its rows is as long as any row of B that it draws on.
struct BoundProduct {
  using Widths = Lanes<1, 4, 32>;
  using Total = Count;
  CsrView a, b;

  template <class Group>
  CAIRN_KERNEL Count operator()(Group lanes, Index row) const {
    Index longest = 0;
    for (const Index k : lanes.share(a.entries(row))) longest = larger(longest, b.entries(a.columns[k]).size());
    longest = lanes.max(longest);
    return lanes.leader() ? longest : 0;
  }
};

}  // namespace cairn
