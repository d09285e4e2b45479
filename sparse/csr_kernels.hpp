// Kernels that measure and move whole rows.
#pragma once

#include "sparse/csr.hpp"

namespace cairn {

struct MeasureRows {
  CsrView matrix;
  Index* lengths;

  CAIRN_KERNEL void operator()(Index row) const { lengths[row] = matrix.entries(row).size(); }
};

// The rows of `to` have their places already.
struct CopyRows {
  using Widths = Lanes<1, 4, 32>;
  CsrView from, to;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Range entries = from.entries(row);
    const Index shift = to.starts[row] - entries.first;
    for (const Index k : lanes.share(entries)) {
      to.columns[k + shift] = from.columns[k];
      to.values[k + shift] = from.values[k];
    }
  }
};

struct PickRows {
  using Total = Count;
  CsrView from;
  const Index* rows;
  CsrView to;

  CAIRN_KERNEL Count operator()(Index row) const {
    const Range entries = from.entries(rows[row]);
    to.starts[row] = entries.first;
    to.ends[row] = entries.last;
    return entries.size();
  }
};

struct SumMagnitudes {
  using Widths = Lanes<1, 4, 32>;
  CsrView matrix;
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
