// One rank's sparse rows. Each row has a start and an end of its own, so a kernel can write rows before it knows the
// lengths of the others. In a compact matrix the rows follow each other without gaps, and `starts` is the usual offset
// array. Columns ascend within a row.
#pragma once

#include "device/array.hpp"
#include "device/atomic.hpp"
#include "device/loads.hpp"

namespace cairn {

struct CsrView {
  Index* starts;
  Index* ends;
  Index* columns;
  double* values;

  CAIRN_ANYWHERE Range entries(Index row) const { return {starts[row], ends[row]}; }
};

// The values of a row that has four places, which are read or written in two goes.
struct __attribute__((aligned(16), may_alias)) FourValues {
  double at[4];
};

struct Term {
  Index column;
  double value;
};

// Calls visit(column, value) for some entries, with the loads in batches.
template <class Visit>
CAIRN_KERNEL void for_each_entry(const CsrView& matrix, Range entries, const Visit& visit) {
  in_batches<4>(
      entries,
      [&](Index k) {
        return Term{matrix.columns[k], matrix.values[k]};
      },
      [&](Index /*k*/, Term entry) { visit(entry.column, entry.value); });
}

// For this lane's share of a row.
template <class Group, class View, class Visit>
CAIRN_KERNEL void for_each_entry(Group lanes, const View& matrix, Index row, const Visit& visit) {
  for_each_entry(matrix, lanes.share(matrix.entries(row)), visit);
}

// Calls visit(column, marks[column]) for some entries, with the loads in batches. Others may be writing the marks.
template <class Mark, class Visit>
CAIRN_KERNEL void for_each_neighbour(const CsrView& graph, Range entries, const Mark* marks, const Visit& visit) {
  constexpr int batch = CAIRN_GPU_COMPILER ? 4 : 1;
  CAIRN_NO_UNROLL
  for (Index first = entries.first; first < entries.last; first += batch * entries.stride) {
    Index columns[batch];
    Index found[batch];
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) {
      const Index k = first + b * entries.stride;
      columns[b] = k < entries.last ? graph.columns[k] : -1;
      found[b] = k < entries.last ? relaxed_load(marks + columns[b]) : 0;
    }
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) {
      if (columns[b] >= 0) visit(columns[b], found[b]);
    }
  }
}

struct BlockShape {
  int height = 1, width = 1;

  CAIRN_ANYWHERE int size() const { return height * width; }
};

// A plain entry is a column and a double, in two arrays. Setup's own matrices can do with less: a packed entry holds
// both in the place of the double (see any_csr.hpp).
enum class EntryForm : std::uint8_t { plain, packed };

struct Csr {
  Index rows = 0;
  Index width = 0;  // the number of columns
  Index nonzeros = 0;
  Array<Index> starts, ends;
  Array<Index> columns;
  Array<double> values;
  // Row i starts at 4 i, and has four places to itself. If those are packed, there are no starts and ends.
  bool in_fours = false;
  EntryForm form = EntryForm::plain;
  Array<double> full_diagonal = {};           // of a packed matrix whose rows must keep their sums
  Array<Largest<double>> largest_value = {};  // in magnitude, of packed fours; empty if it is not known
  // A compact matrix of full blocks may have a column for each block only (see block_rows.hpp).
  BlockShape blocks = {};

  // `offsets` has rows + 1 numbers and ends with `nonzeros`. The entries are allocated, and undefined.
  static Csr with_offsets(Context& context, Index width, Index nonzeros, const Array<Index>& offsets,
                          EntryForm form = EntryForm::plain);
  // `lengths` has rows + 1 numbers, of which the last is ignored, and is turned into the offsets. Waits for their sum.
  static Csr with_lengths(Context& context, Index width, const Array<Index>& lengths,
                          EntryForm form = EntryForm::plain);
  // Room for `capacity` entries; the rows' places and `nonzeros` are left to the caller.
  static Csr with_room(Context& context, Index rows, Index width, Index capacity, EntryForm form = EntryForm::plain);
  // The entries are undefined, and `nonzeros` is left to the caller.
  static Csr with_packed_fours(Context& context, Index rows, Index width);
  // No entries.
  static Csr empty(Context& context, Index rows, Index width);

  // Throws if the entries are packed, or in blocks.
  CsrView view() const;
  bool packed() const { return form == EntryForm::packed; }
  bool in_packed_fours() const { return packed() && in_fours; }
  bool in_blocks() const { return blocks.size() > 1; }
  void require_own_columns() const;
  bool compact() const { return starts.size() > rows; }
  double mean_length() const { return rows == 0 ? 0 : static_cast<double>(nonzeros) / rows; }
};

// Shares the arrays if the matrix is compact already.
Csr compacted(Context& context, const Csr& matrix);

// With a column for each entry. Shares all other arrays.
Csr with_own_columns(Context& context, const Csr& matrix);

// The same, and shares the entries only if they are plain already.
Csr unpacked(Context& context, const Csr& matrix);

// The listed rows, which share their entries with the matrix.
Csr pick_rows(Context& context, const Csr& matrix, const Array<Index>& rows);

// The first rows of a compact matrix or of packed fours, which have so many entries and share them with it.
Csr first_rows(const Csr& matrix, Index rows, Index nonzeros);

// The rows of `top`, then those of `bottom`, whose width it takes. The form is that of `top`.
Csr stack(Context& context, const Csr& top, const Csr& bottom);

// The same for packed fours, which the rows of `bottom` must fit too.
Csr stack_fours(Context& context, const Csr& top, const Csr& bottom);

// The sum of |a_ij| over each row.
Array<double> row_magnitudes(Context& context, const Csr& matrix);

}  // namespace cairn
