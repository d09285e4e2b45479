// The host's loops of the Galerkin product. The rows that they read lie all over memory, so they are prefetched.
#pragma once

#include "sparse/product/host/row_builder.hpp"
#include "sparse/product/product_kernels.hpp"

#if !CAIRN_GPU_COMPILER
namespace cairn {

template <class Cells, class Table, class Factors>
void add_rows(host::LaneWith<Cells> /*lane*/, Table& table, const Factors& factors, const SharedRows& rows) {
  const AnyCsrView matrix = rows.matrix;
  for (const Index k : Range{0, factors.count}) {
    const Range entries = matrix.entries(factors.columns[k]);
    __builtin_prefetch(matrix.from(entries.first).columns.first);
    __builtin_prefetch(matrix.from(entries.last).columns.first);
    __builtin_prefetch(matrix.values.first + entries.first);
    __builtin_prefetch(matrix.values.first + entries.last);
  }
  for (const Index k : Range{0, factors.count}) {
    const Index row = factors.columns[k];
    add_entries(table, factors.values[k], matrix, matrix.entries(row), {rows.full_diagonal, row});
  }
}

template <class Cells, class Table>
void add_rows(host::LaneWith<Cells> /*lane*/, Table& table, const Entries& factors, const ShortRows& rows) {
  constexpr Index ahead = 12;
  const auto row_of = [&](Index k) { return rows.fours + factors.columns[k]; };
  for (const Index k : Range{0, smaller(ahead, factors.count)}) __builtin_prefetch(row_of(k));
  for (const Index k : Range{0, factors.count}) {
    if (ahead < factors.count - k) __builtin_prefetch(row_of(k + ahead));
    const PackedFour& row = *row_of(k);
    const double factor = factors.values[k];
    const auto term = [&](Count slot) { return Term{row.at[slot].column, factor * row.at[slot].value()}; };
    if (row.has(1)) {
      table.add(PackedFour::size, term);
    } else if (row.has(0)) {
      table.add(1, term);
    }
  }
}

}  // namespace cairn
#endif
