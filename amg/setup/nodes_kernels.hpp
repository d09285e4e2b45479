#pragma once

#include "sparse/row_builder_kernels.hpp"

namespace cairn {

// A row's entries in one node follow each other. The lane in whose window such a run starts adds it up, so within a
// row no two lanes name the same node, and where all blocks are full each lane has one.
struct NodeRow {
  using Widths = Lanes<1, 8, 32>;
  // No scaled entry of a definite matrix is over 1.
  static constexpr double largest_entry = 1e3;

  CsrView a;
  int size;
  const double* weights;

  template <class Group>
  CAIRN_KERNEL BuiltRow build(Group lanes, Index node, unsigned char* memory, TableSizes sizes) const {
    RowTable<Group, Adding::in_turn> table(lanes, memory, sizes.row);
    CAIRN_NO_UNROLL
    for (const Index row : Range{node * size, (node + 1) * size}) {
      const double weight = weights[row];
      const Range entries = weight == 0 ? Range{0, 0} : a.entries(row);
      const Index window = Group::concurrent ? size : larger(entries.size(), 1);
      CAIRN_NO_UNROLL
      for (const Index turn : lanes.share({0, divide_up(entries.size(), window)})) {
        const Index first = entries.first + turn * window;
        add_runs(table, weight, entries, {first, smaller(first + window, entries.last)});
      }
      lanes.sync();
    }
    return {table.collect()};
  }

 private:
  template <class Table>
  CAIRN_KERNEL void add_runs(Table& table, double weight, Range entries, Range window) const {
    Index k = window.first;
    const Index former_end = k == entries.first ? 0 : (a.columns[k - 1] / size + 1) * size;
    while (k < window.last && a.columns[k] < former_end) ++k;
    while (k < window.last) {
      Index node = a.columns[k] / size;
      double sum = 0;
      for (; k < entries.last && a.columns[k] < (node + 1) * size; ++k) {
        const double scaled = smaller(fabs(weight * a.values[k] * weights[a.columns[k]]), double{largest_entry});
        sum += scaled * scaled;
      }
      add_entries(table, 1, CsrView{nullptr, nullptr, &node, &sum}, {0, 1});
    }
  }
};

}  // namespace cairn
