#pragma once

#include "sparse/csr.hpp"

namespace cairn {

// Writes W A, whose rows have the magnitude 1, and W W A.
struct EquilibrateRows {
  CsrView a;
  const double* magnitudes;
  double *once, *twice;

  CAIRN_KERNEL void operator()(Index row) const {
    const double weight = magnitudes[row] == 0 ? 0 : 1 / magnitudes[row];
    for (const Index k : a.entries(row)) {
      once[k] = weight * a.values[k];
      twice[k] = weight * once[k];
    }
  }
};

struct CountZeroDiagonals {
  using Total = Count;
  const double* diagonals;

  CAIRN_KERNEL Count operator()(Index row) const { return diagonals[row] == 0 ? 1 : 0; }
};

}  // namespace cairn
