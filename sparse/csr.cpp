#include "sparse/csr.hpp"

#include "device/launch.hpp"
#include "device/scan.hpp"
#include "sparse/csr_kernels.hpp"

namespace cairn {

Csr Csr::with_offsets(Context& context, Index width, Index nonzeros, const Array<Index>& offsets) {
  const auto rows = static_cast<Index>(offsets.size() - 1);
  return {rows, width, nonzeros, offsets, offsets.slice(1, rows), {context, nonzeros}, {context, nonzeros}};
}

Csr Csr::with_lengths(Context& context, Index width, const Array<Index>& lengths) {
  return with_offsets(context, width, scan_and_sum(context, lengths), lengths);
}

Csr Csr::with_room(Context& context, Index rows, Index width, Index capacity) {
  return {rows, width, 0, {context, rows}, {context, rows}, {context, capacity}, {context, capacity}};
}

Csr Csr::empty(Context& context, Index rows, Index width) {
  return with_offsets(context, width, 0, zeros<Index>(context, rows + 1));
}

Csr compacted(Context& context, const Csr& matrix) {
  return matrix.compact() ? matrix : stack(context, matrix, Csr{0, matrix.width, 0, {}, {}, {}, {}});
}

Csr pick_rows(Context& context, const Csr& matrix, const Array<Index>& rows) {
  Csr picked = Csr::with_room(context, static_cast<Index>(rows.size()), matrix.width, 0);
  picked.columns = matrix.columns;
  picked.values = matrix.values;
  picked.nonzeros =
      checked_index(reduce(context, picked.rows, PickRows{matrix.view(), rows, picked.view()}), "matrix entries");
  return picked;
}

Csr first_rows(const Csr& matrix, Index rows, Index nonzeros) {
  return {rows,
          matrix.width,
          nonzeros,
          matrix.starts.slice(0, rows + 1),
          matrix.ends.slice(0, rows),
          matrix.columns.slice(0, nonzeros),
          matrix.values.slice(0, nonzeros)};
}

Csr stack(Context& context, const Csr& top, const Csr& bottom) {
  const Index rows = checked_index(Count{top.rows} + bottom.rows, "rows");
  const Index nonzeros = checked_index(Count{top.nonzeros} + bottom.nonzeros, "matrix entries");
  const Array<Index> offsets(context, rows + 1);
  launch(context, top.rows, MeasureRows{top.view(), offsets});
  launch(context, bottom.rows, MeasureRows{bottom.view(), offsets.data() + top.rows});
  scan_to_last(context, offsets);

  Csr both = Csr::with_offsets(context, bottom.width, nonzeros, offsets);
  CsrView to = both.view();
  launch(context, top.rows, CopyRows{top.view(), to}, lanes_for(top.mean_length(), 2));
  to.starts += top.rows;
  launch(context, bottom.rows, CopyRows{bottom.view(), to}, lanes_for(bottom.mean_length(), 2));
  return both;
}

Array<double> row_magnitudes(Context& context, const Csr& matrix) {
  Array<double> magnitudes(context, matrix.rows);
  launch(context, matrix.rows, SumMagnitudes{matrix.view(), magnitudes}, lanes_for(matrix.mean_length(), 8));
  return magnitudes;
}

}  // namespace cairn
