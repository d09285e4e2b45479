// Drives BuildRows. A sample of rows sizes the tables and the output. Rows that overflow their tables are built again
// with larger ones, and if the output was too small, all is built again in one of the exact size.
#pragma once

#include <functional>

#include "device/launch.hpp"
#include "sparse/product/row_builder_kernels.hpp"

namespace cairn {

// The longest row limit that the builder applies by itself.
constexpr int most_entries_of_fused_truncation = 16;

struct RowPlan {
  Index rows = 0, width = 0;
  Index inner_width = 0;  // of the rows in the inner table, if the formula has one
  int lanes = 0;          // the fewest that a group should have, if rows are too long or few for one lane each
  TruncationRule rule;    // keeps all, or has a limit up to most_entries_of_fused_truncation
  ColumnOrder order;
  Index spare_rows = 0;  // of the mean length, for which room is likely to be left behind the entries
  EntryForm form = EntryForm::plain;
  double* losses =
      nullptr;  // unless it is null, it gets what packing takes from the sum of each row that is kept whole
};

using RowLaunch = std::function<RowCensus(RowChoice, TableSizes, const RowOutput&, Shape)>;

Csr build_rows_with(Context& context, const RowPlan& plan, const RowLaunch& build);

template <class Formula>
Csr build_rows(Context& context, const RowPlan& plan, const Formula& formula) {
  return build_rows_with(context, plan, [&](RowChoice rows, TableSizes sizes, const RowOutput& output, Shape shape) {
    const Index items = divide_up(rows.count, groups_in_warp) * groups_in_warp;
    return reduce(context, items,
                  BuildRows<Formula>{formula, rows, sizes, output, larger(plan.width, plan.inner_width)}, shape);
  });
}

}  // namespace cairn
