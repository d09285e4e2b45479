#include "sparse/csr.hpp"

#include "device/launch.hpp"
#include "device/scan.hpp"
#include "sparse/csr_kernels.hpp"

namespace cairn {
namespace {

Csr with_entries(Context& context, Csr matrix, Count capacity, EntryForm form) {
  matrix.form = form;
  matrix.columns = Array<Index>(context, matrix.packed() ? 0 : capacity);
  matrix.values = Array<double>(context, capacity);
  return matrix;
}

}  // namespace

Csr Csr::with_offsets(Context& context, Index width, Index nonzeros, const Array<Index>& offsets, EntryForm form) {
  const auto rows = static_cast<Index>(offsets.size() - 1);
  return with_entries(context, {rows, width, nonzeros, offsets, offsets.slice(1, rows), {}, {}}, nonzeros, form);
}

Csr Csr::with_lengths(Context& context, Index width, const Array<Index>& lengths, EntryForm form) {
  return with_offsets(context, width, scan_and_sum(context, lengths), lengths, form);
}

Csr Csr::with_room(Context& context, Index rows, Index width, Index capacity, EntryForm form) {
  return with_entries(context, {rows, width, 0, {context, rows}, {context, rows}, {}, {}}, capacity, form);
}

Csr Csr::empty(Context& context, Index rows, Index width) {
  return with_offsets(context, width, 0, zeros<Index>(context, rows + 1));
}

CsrView Csr::view() const {
  if (packed()) throw Error(Status::internal_error, "a packed matrix was taken for a plain one");
  return {starts, ends, columns, values};
}

Csr unpacked(Context& context, const Csr& matrix) {
  if (!matrix.packed()) return matrix;
  const Csr plain = with_entries(
      context, {matrix.rows, matrix.width, matrix.nonzeros, matrix.starts, matrix.ends, {}, {}, matrix.in_fours},
      matrix.values.size(), EntryForm::plain);
  launch(context, matrix.rows, CopyAsPlain{matrix, matrix.full_diagonal, plain.view()},
         lanes_for(matrix.mean_length(), 2));
  return plain;
}

Csr compacted(Context& context, const Csr& matrix) {
  return matrix.compact() ? matrix : stack(context, matrix, Csr{0, matrix.width, 0, {}, {}, {}, {}});
}

Csr pick_rows(Context& context, const Csr& matrix, const Array<Index>& rows) {
  Csr picked = Csr::with_room(context, static_cast<Index>(rows.size()), matrix.width, 0, matrix.form);
  picked.columns = matrix.columns;
  picked.values = matrix.values;
  picked.nonzeros = checked_index(reduce(context, picked.rows, PickRows{matrix, rows, picked}), "matrix entries");
  return picked;
}

Csr first_rows(const Csr& matrix, Index rows, Index nonzeros) {
  return {rows,
          matrix.width,
          nonzeros,
          matrix.starts.slice(0, rows + 1),
          matrix.ends.slice(0, rows),
          matrix.columns.slice(0, matrix.packed() ? 0 : nonzeros),
          matrix.values.slice(0, nonzeros),
          false,
          matrix.form};
}

Csr stack(Context& context, const Csr& top, const Csr& bottom) {
  const Index rows = checked_index(Count{top.rows} + bottom.rows, "rows");
  const Index nonzeros = checked_index(Count{top.nonzeros} + bottom.nonzeros, "matrix entries");
  const Array<Index> offsets(context, rows + 1);
  launch(context, top.rows, MeasureRows{top, offsets});
  launch(context, bottom.rows, MeasureRows{bottom, offsets.data() + top.rows});
  scan_to_last(context, offsets);

  Csr both = Csr::with_offsets(context, bottom.width, nonzeros, offsets, top.form);
  AnyCsrView to = both;
  launch(context, top.rows, CopyRows{top, to}, lanes_for(top.mean_length(), 2));
  to.starts += top.rows;
  launch(context, bottom.rows, CopyRows{bottom, to}, lanes_for(bottom.mean_length(), 2));
  return both;
}

Array<double> row_magnitudes(Context& context, const Csr& matrix) {
  Array<double> magnitudes(context, matrix.rows);
  launch(context, matrix.rows, SumMagnitudes{matrix, magnitudes}, lanes_for(matrix.mean_length(), 8));
  return magnitudes;
}

}  // namespace cairn
