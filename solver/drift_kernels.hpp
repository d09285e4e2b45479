#pragma once

#include "device/numbers.hpp"
#include "sparse/csr.hpp"

namespace cairn {

// Binary logarithms.
struct RowPrint {
  double magnitude;
  double dominance;  // of |sum| / magnitude, which tells how far the row's influence reaches
};

// Prints one row out of each run of `stride`.
struct PrintRows {
  using Widths = Lanes<8>;
  CsrView diag, offd;
  bool has_ghosts;
  Index stride;
  RowPrint* prints;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index sample) const {
    const Index row = sample * stride + scale_down(scramble(sample), stride);
    double sum = 0, magnitude = 0;
    const auto add = [&](Index /*column*/, double value) {
      sum += value;
      magnitude += fabs(value);
    };
    for_each_entry(lanes, diag, row, add);
    if (has_ghosts) for_each_entry(lanes, offd, row, add);
    sum = lanes.sum(sum);
    magnitude = lanes.sum(magnitude);
    if (!lanes.leader()) return;
    prints[sample] =
        magnitude == 0 ? RowPrint{0, 0} : RowPrint{log2(magnitude), log2(larger(fabs(sum) / magnitude, 1e-8))};
  }
};

struct PrintChanges {
  double growth = 0, square_growth = 0, dominance = 0;

  CAIRN_ANYWHERE void merge(const PrintChanges& other) {
    growth += other.growth;
    square_growth += other.square_growth;
    dominance += other.dominance;
  }
};

struct ComparePrints {
  using Total = PrintChanges;
  const RowPrint *former, *latest;

  CAIRN_KERNEL PrintChanges operator()(Index sample) const {
    const double growth = latest[sample].magnitude - former[sample].magnitude;
    return {growth, growth * growth, fabs(latest[sample].dominance - former[sample].dominance)};
  }
};

}  // namespace cairn
