#include "sparse/transpose.hpp"

#include "device/launch.hpp"
#include "device/scan.hpp"
#include "sparse/transpose_kernels.hpp"

namespace cairn {
namespace {

void sort_rows(Context& context, const Csr& matrix, bool whole_entries) {
  // Unless there are many rows, the launch lasts as long as its longest row.
  const double lanes_each = static_cast<double>(context.limits().resident_threads) / larger(matrix.rows, 1);
  Shape shape{larger(4, lanes_for(larger(matrix.mean_length(), 12 * lanes_each), 2).lanes)};
  const Index capacity = (lanes_each > 8 ? 24 : 8) * shape.lanes;
  shape.scratch_bytes = capacity * (sizeof(Index) + sizeof(double));
  launch(context, matrix.rows, SortRows{matrix.view(), capacity, whole_entries}, shape);
}

}  // namespace

Csr transpose(Context& context, const Csr& matrix, bool holds_floats) {
  // The scan leaves the start of row r at offsets[r + 1], where the scatter turns it into the end of that row.
  const Array<Index> offsets = zeros<Index>(context, Count{matrix.width} + 1);
  Index* const cursors = offsets.data() + 1;
  const Shape shape = lanes_for(matrix.mean_length(), 1);
  launch(context, matrix.rows, CountColumns{matrix.view(), cursors}, shape.lanes <= 4 ? Shape{} : shape);
  if (matrix.width > 0) exclusive_scan(context, cursors, matrix.width);
  Csr transposed = Csr::with_offsets(context, matrix.rows, matrix.nonzeros, offsets);
  launch(context, matrix.rows, ScatterEntries{matrix.view(), cursors, transposed.view(), holds_floats}, shape);
  sort_rows(context, transposed, holds_floats);
  return transposed;
}

void sort_rows(Context& context, const Csr& matrix) { sort_rows(context, matrix, false); }

}  // namespace cairn
