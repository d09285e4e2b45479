// One rank's sparse rows. Each row has a start and an end of its own, so a kernel can write rows before it knows the
// lengths of the others. In a compact matrix the rows follow each other without gaps, and `starts` is the usual offset
// array. Columns ascend within a row.
#pragma once

#include "device/array.hpp"
#include "device/kernel.hpp"

namespace cairn {

struct CsrView {
  Index* starts;
  Index* ends;
  Index* columns;
  double* values;

  CAIRN_ANYWHERE Range entries(Index row) const { return {starts[row], ends[row]}; }
};

struct Csr {
  Index rows = 0;
  Index width = 0;  // the number of columns
  Index nonzeros = 0;
  Array<Index> starts, ends;
  Array<Index> columns;
  Array<double> values;

  // `offsets` has rows + 1 numbers and ends with `nonzeros`. The entries are allocated, and undefined.
  static Csr with_offsets(Context& context, Index width, Index nonzeros, const Array<Index>& offsets);
  // `lengths` has rows + 1 numbers, of which the last is ignored, and is turned into the offsets. Waits for their sum.
  static Csr with_lengths(Context& context, Index width, const Array<Index>& lengths);
  // Room for `capacity` entries; the rows' places and `nonzeros` are left to the caller.
  static Csr with_room(Context& context, Index rows, Index width, Index capacity);
  // No entries.
  static Csr empty(Context& context, Index rows, Index width);

  CsrView view() const { return {starts, ends, columns, values}; }
  bool compact() const { return starts.size() > rows; }
  double mean_length() const { return rows == 0 ? 0 : static_cast<double>(nonzeros) / rows; }
};

// Shares the arrays if the matrix is compact already.
Csr compacted(Context& context, const Csr& matrix);

// The listed rows, which share their entries with the matrix.
Csr pick_rows(Context& context, const Csr& matrix, const Array<Index>& rows);

// The rows of `top`, then those of `bottom`, whose width it takes.
Csr stack(Context& context, const Csr& top, const Csr& bottom);

// The sum of |a_ij| over each row.
Array<double> row_magnitudes(Context& context, const Csr& matrix);

}  // namespace cairn
