#pragma once

#include "sparse/csr.hpp"

namespace cairn {

// Finds the first row whose diagonal entry has no inverse.
struct InvertDiagonal {
  using Total = FirstIndex;
  CsrView a;
  double* inverses;

  CAIRN_KERNEL FirstIndex operator()(Index row) const {
    const Range entries = a.entries(row);
    const Index k = first_not_below(a.columns, entries, row);
    inverses[row] = k < entries.last && a.columns[k] == row && a.values[k] != 0 ? 1 / a.values[k] : 0;
    return inverses[row] != 0 && is_finite(inverses[row]) ? FirstIndex{} : FirstIndex{row};
  }
};

struct ScaleEach {
  const double *factors, *x;
  double* y;

  CAIRN_KERNEL void operator()(Index row) const { y[row] = factors[row] * x[row]; }
};

}  // namespace cairn
