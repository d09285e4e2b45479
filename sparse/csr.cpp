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

Csr Csr::with_packed_fours(Context& context, Index rows, Index width) {
  const Index places = checked_index(Count{rows} * PackedFour::size, "matrix entries");
  return with_entries(context, {rows, width, 0, {}, {}, {}, {}, true}, places, EntryForm::packed);
}

Csr Csr::empty(Context& context, Index rows, Index width) {
  return with_offsets(context, width, 0, zeros<Index>(context, rows + 1));
}

CsrView Csr::view() const {
  if (packed()) throw Error(Status::internal_error, "a packed matrix was taken for a plain one");
  require_own_columns();
  return {starts, ends, columns, values};
}

void Csr::require_own_columns() const {
  if (in_blocks()) throw Error(Status::internal_error, "the columns of blocks were taken for those of entries");
}

Csr with_own_columns(Context& context, const Csr& matrix) {
  if (!matrix.in_blocks()) return matrix;
  Csr named = matrix;
  named.blocks = {};
  named.columns = Array<Index>(context, matrix.nonzeros);
  launch(context, matrix.rows, NameColumns{BlockRows(matrix), named.columns}, lanes_for(matrix.mean_length(), 4));
  return named;
}

Csr unpacked(Context& context, const Csr& matrix) {
  if (!matrix.packed()) return with_own_columns(context, matrix);
  const Csr from = matrix.in_fours ? compacted(context, matrix) : matrix;
  const Csr plain = with_entries(context, {from.rows, from.width, from.nonzeros, from.starts, from.ends, {}, {}},
                                 from.values.size(), EntryForm::plain);
  launch(context, from.rows, CopyAsPlain{from, from.full_diagonal, plain.view()}, lanes_for(from.mean_length(), 2));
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
  if (rows == matrix.rows) return matrix;
  if (matrix.in_packed_fours())
    return {rows, matrix.width, nonzeros, {}, {}, {}, matrix.values.slice(0, Count{rows} * PackedFour::size),
            true, matrix.form};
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

Csr stack_fours(Context& context, const Csr& top, const Csr& bottom) {
  Csr both = Csr::with_packed_fours(context, checked_index(Count{top.rows} + bottom.rows, "rows"), bottom.width);
  both.nonzeros = top.nonzeros + bottom.nonzeros;
  copy(context, top.values.data(), Count{top.rows} * PackedFour::size, both.values.data());
  launch(context, bottom.rows * PackedFour::size, CopyIntoFours{bottom, AnyCsrView(both).fours() + top.rows});
  return both;
}

Array<double> row_magnitudes(Context& context, const Csr& matrix) {
  Array<double> magnitudes(context, matrix.rows);
  launch(context, matrix.rows, SumMagnitudes{matrix, magnitudes}, lanes_for(matrix.mean_length(), 8));
  return magnitudes;
}

}  // namespace cairn
