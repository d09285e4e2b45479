// Kernels for the wells' D, whose columns count each well's own segments. An item is a well.
#pragma once

#include "sparse/block_csr.hpp"
#include "sparse/dense/batched_lu_kernels.hpp"

namespace cairn {

struct FindSegmentOutside {
  using Widths = Lanes<32>;
  using Total = FirstIndex;
  const Index *segment_bounds, *offsets;
  const GlobalIndex* columns;
  int base;

  template <class Group>
  CAIRN_KERNEL FirstIndex operator()(Group lanes, Index well) const {
    const Range segments{segment_bounds[well], segment_bounds[well + 1]};
    for (const Index k : lanes.share({offsets[segments.first], offsets[segments.last]})) {
      if (columns[k] < base || columns[k] >= segments.size() + base) return {k};
    }
    return {};
  }
};

// A lane takes a whole scalar row, so that repeated blocks add up in order.
struct SpreadSegments {
  using Widths = Lanes<32, 256>;
  BlockView<double> d;
  DenseBatchView batch;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index well) const {
    const DenseView dense = batch[well];
    const int n = d.shape.height;
    for (const Index i : lanes.share({0, dense.size})) {
      for (const Index k : d.entries(d.row_of(batch.bounds[well] + i))) {
        for (int j = 0; j < n; ++j) dense(i, d.columns[k] * n + j) += d.block(k)[i % n * n + j];
      }
    }
  }
};

}  // namespace cairn
