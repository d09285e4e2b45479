// Kernels that measure and move whole rows.
#pragma once

#include "sparse/any_csr.hpp"
#include "sparse/block_rows.hpp"

namespace cairn {

struct MeasureRows {
  AnyCsrView matrix;
  Index* lengths;

  CAIRN_KERNEL void operator()(Index row) const { lengths[row] = matrix.entries(row).size(); }
};

// The rows of `to` have their places already.
struct CopyRows {
  using Widths = Lanes<1, 4, 32>;
  AnyCsrView from, to;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = from.entries(row);
    const Index shift = to.starts[row] - entries.first;
    for (const Index k : lanes.share(entries)) to.set(k + shift, from.columns[k], from.values[k]);
  }
};

// Each entry keeps its place.
struct CopyAsPlain {
  using Widths = Lanes<4, 32>;
  AnyCsrView from;
  const double* full_diagonal;  // may be null
  CsrView to;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const RestOfDiagonal rest(full_diagonal, row);
    for (const Index k : lanes.share(from.entries(row))) {
      const PackedEntry entry = from.words()[k];
      to.columns[k] = entry.column;
      to.values[k] = rest.value_of(entry);
    }
  }
};

// For each of the places.
struct CopyIntoFours {
  AnyCsrView from;
  PackedFour* to;

  CAIRN_KERNEL void operator()(Index place) const {
    const Index row = place / PackedFour::size, k = place % PackedFour::size;
    to[row].at[k] = StoredRow(from, row).padded_entry(k);
  }
};

struct NameColumns {
  using Widths = Lanes<8, 32>;
  BlockRows matrix;
  Index* columns;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = matrix.entries(row);
    const RowColumns own = matrix.columns(row);
    for (const Index k : lanes.share({0, entries.size()})) columns[entries.first + k] = own[k];
  }
};

struct PickRows {
  using Total = Count;
  AnyCsrView from;
  const Index* rows;
  AnyCsrView to;

  CAIRN_KERNEL Count operator()(Index row) const {
    const Range entries = from.entries(rows[row]);
    to.starts[row] = entries.first;
    to.ends[row] = entries.last;
    return entries.size();
  }
};

struct SumMagnitudes {
  using Widths = Lanes<1, 4, 32>;
  AnyCsrView matrix;
  double* magnitudes;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    double sum = 0;
    for (const Index k : lanes.share(matrix.entries(row))) sum += fabs(matrix.values[k]);
    sum = lanes.sum(sum);
    if (lanes.leader()) magnitudes[row] = sum;
  }
};

}  // namespace cairn
