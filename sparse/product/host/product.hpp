// The host's loops of the Galerkin product. The rows that they read lie all over memory, so they are prefetched.
#pragma once

#include "sparse/product/host/row_builder.hpp"
#include "sparse/product/product_kernels.hpp"

#if !CAIRN_GPU_COMPILER
namespace cairn {

template <class Cells, class Table>
void add_rows(host::LaneWith<Cells> /*lane*/, Table& table, Entries factors, const SharedRows& rows) {
  const CsrView matrix = rows.matrix;
  for (const Index k : Range{0, factors.count}) {
    const Range entries = matrix.entries(factors.columns[k]);
    __builtin_prefetch(matrix.columns + entries.first);
    __builtin_prefetch(matrix.columns + entries.last);
    __builtin_prefetch(matrix.values + entries.first);
    __builtin_prefetch(matrix.values + entries.last);
  }
  for (const Index k : Range{0, factors.count}) {
    add_entries(table, factors.values[k], matrix, matrix.entries(factors.columns[k]));
  }
}

template <class Cells, class Table>
void add_rows(host::LaneWith<Cells> /*lane*/, Table& table, Entries factors, const ShortRows& rows) {
  constexpr Index ahead = 12;
  const auto row_of = [&](Index k) { return rows.entries + Count{factors.columns[k]} * ShortRows::slots; };
  for (const Index k : Range{0, smaller(ahead, factors.count)}) __builtin_prefetch(row_of(k));
  for (const Index k : Range{0, factors.count}) {
    if (ahead < factors.count - k) __builtin_prefetch(row_of(k + ahead));
    const ShortRows::Entry* const row = row_of(k);
    const double factor = factors.values[k];
    const auto term = [&](Count slot) { return Term{row[slot].column, factor * row[slot].value}; };
    if (row[1].column != row[0].column) {
      table.add(ShortRows::slots, term);
    } else if (row[0].column >= 0) {
      table.add(1, term);
    }
  }
}

}  // namespace cairn
#endif
