// Formulas for the rows of sparse products.
#pragma once

#include "sparse/row_builder_kernels.hpp"

namespace cairn {

// Row i of A B is the sum over k of a_ik B_k. The lanes share one row of B at a time.
struct ProductRow {
  using Widths = Lanes<1, 4, 8, 32>;
  CsrView a, b;

  template <class Group>
  CAIRN_KERNEL BuiltRow build(Group lanes, Index row, unsigned char* memory, TableSizes sizes) const {
    RowTable<Group, Adding::in_turn> table(lanes, memory, sizes.row);
    const Range entries = a.entries(row);
    double sum = 0;
    for (Index first = entries.first; first < entries.last; first += lanes.size()) {
      // Each lane looks up one row of B for all.
      const Index k = first + lanes.rank();
      const double factor = k < entries.last ? a.values[k] : 0;
      const Range terms = k < entries.last ? b.entries(a.columns[k]) : Range{0, 0};
      for (const int lane : Range{0, smaller(lanes.size(), entries.last - first)}) {
        const Range shared{lanes.broadcast(terms.first, lane), lanes.broadcast(terms.last, lane)};
        sum += add_entries(table, lanes.broadcast(factor, lane), b, lanes.share(shared));
        lanes.sync();
      }
    }
    return {table.collect(), 1, lanes.sum(sum)};
  }
};

// Row i of R A P is (R_i A) P. R_i A lives only in the inner table, so no product of two is ever stored.
struct GalerkinRow {
  using Widths = Lanes<8, 16, 32, 64, 128, 256>;
  CsrView r, a, p;
  const double* a_magnitudes;
  const Largest<double>* p_largest;
  int a_team, p_team;  // log2 of the lanes that share one row of each

  template <class Group>
  CAIRN_KERNEL BuiltRow build(Group lanes, Index row, unsigned char* memory, TableSizes sizes) const {
    const Range entries = r.entries(row);
    const Entries r_row{r.columns + entries.first, r.values + entries.first, entries.size()};
    double bound = 0;
    if constexpr (Group::concurrent) {
      for (const Index k : lanes.share({0, r_row.count})) bound += fabs(r_row.values[k]) * a_magnitudes[r_row.columns[k]];
      bound = lanes.sum(bound);
    }
    const Entries ra = combine(lanes, r_row, a, a_team, memory + table_bytes(sizes.row), sizes.inner, bound);
    if (ra.count < 0) return {ra};
    return {combine(lanes, ra, p, p_team, memory, sizes.row, bound * p_largest->value), 1, 0, ra.count};
  }

 private:
  // The row vector `factors` times `matrix`.
  template <class Group>
  CAIRN_KERNEL static Entries combine(Group lanes, Entries factors, const CsrView& matrix, int team, unsigned char* memory,
                                      Index slots, double bound) {
    RowTable<Group, Adding::at_once> table(lanes, memory, slots, bound);
    while ((1 << team) > lanes.size()) --team;
    const int member = lanes.rank() & ((1 << team) - 1);
    for (const Index k : Range{lanes.rank() >> team, factors.count, lanes.size() >> team}) {
      const Range terms = matrix.entries(factors.columns[k]);
      add_entries(table, factors.values[k], matrix, {terms.first + member, terms.last, 1 << team});
    }
    return table.collect();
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
