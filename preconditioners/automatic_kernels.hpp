#pragma once

#include "device/numbers.hpp"
#include "sparse/csr.hpp"

namespace cairn {

struct SampleCensus {
  // By their diagonals, of the rows that have neighbours.
  Index positive = 0, negative = 0, zero = 0;
  // Pairs of rows that are not the real form of a complex row, and those that are and have an imaginary part.
  Index unpaired = 0, imaginary = 0;

  CAIRN_ANYWHERE void merge(const SampleCensus& other) {
    positive += other.positive;
    negative += other.negative;
    zero += other.zero;
    unpaired += other.unpaired;
    imaginary += other.imaginary;
  }
};

// Looks at one row of each run, and at no more than its first entries.
struct SampleRows {
  using Total = SampleCensus;
  static constexpr Index most_entries = 32;
  CsrView diag, offd;
  Index rows, run;

  CAIRN_KERNEL SampleCensus operator()(Index item) const {
    const Index row = item * run + scale_down(scramble(item), smaller(run, rows - item * run));
    SampleCensus census;
    bool coupled = offd.starts != nullptr && offd.entries(row).size() > 0;
    for (const Index k : first_entries(row)) coupled = coupled || (diag.columns[k] != row && diag.values[k] != 0);
    const double diagonal = entry(row, row);
    if (coupled) ++(diagonal > 0 ? census.positive : (diagonal < 0 ? census.negative : census.zero));

    const Index real = row & ~1;
    census.unpaired = real + 1 == rows || diag.entries(real).size() != diag.entries(real + 1).size() ? 1 : 0;
    for (const Index k : first_entries(real)) {
      if (census.unpaired > 0) break;
      const bool is_imaginary = (diag.columns[k] & 1) != 0;
      if (entry(real + 1, diag.columns[k] ^ 1) != (is_imaginary ? -1 : 1) * diag.values[k]) census.unpaired = 1;
      if (is_imaginary && diag.values[k] != 0) census.imaginary = 1;
    }
    return census;
  }

 private:
  CAIRN_KERNEL Range first_entries(Index row) const {
    return {diag.starts[row], diag.starts[row] + smaller(diag.entries(row).size(), Index{most_entries})};
  }
  CAIRN_KERNEL double entry(Index row, Index column) const {
    const Index k = first_not_below(diag.columns, diag.entries(row), column);
    return k < diag.ends[row] && diag.columns[k] == column ? diag.values[k] : 0;
  }
};

}  // namespace cairn
