#include "sparse/transpose.hpp"

#include "device/launch.hpp"
#include "device/scan.hpp"
#include "sparse/transpose_kernels.hpp"

namespace cairn {

void sort_rows(Context& context, const Csr& matrix) {
  // Unless there are many rows, the launch lasts as long as its longest row.
  const double lanes_each = static_cast<double>(context.limits().resident_threads) / larger(matrix.rows, 1);
  Shape shape{larger(4, lanes_for(larger(matrix.mean_length(), 12 * lanes_each), 2).lanes)};
  const Index capacity = (lanes_each > 8 ? 24 : 8) * shape.lanes;
  shape.scratch_bytes = capacity * (sizeof(Index) + sizeof(double));
  launch(context, matrix.rows, SortRows{matrix, capacity}, shape);
}

Csr transpose(Context& context, const Csr& matrix) {
  const Shape shape = lanes_for(matrix.mean_length(), 1);
  return transpose(context, matrix, [&](Index* counts) {
    launch(context, matrix.rows, CountColumns{matrix, counts}, shape.lanes <= 4 ? Shape{} : shape);
  });
}

Csr transpose(Context& context, const Csr& matrix, const std::function<void(Index* counts)>& count_columns) {
  // The scan leaves the start of row r at offsets[r + 1], where the scatter turns it into the end of that row.
  const Array<Index> offsets = zeros<Index>(context, Count{matrix.width} + 1);
  Index* const cursors = offsets.data() + 1;
  count_columns(cursors);
  if (matrix.width > 0) exclusive_scan(context, cursors, matrix.width);
  Csr transposed = Csr::with_offsets(context, matrix.rows, matrix.nonzeros, offsets, matrix.form);
  launch(context, matrix.rows, ScatterEntries{matrix, cursors, transposed}, lanes_for(matrix.mean_length(), 1));
  sort_rows(context, transposed);
  return transposed;
}

}  // namespace cairn
