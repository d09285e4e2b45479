#pragma once

#include "amg/setup/pattern_kernels.hpp"

namespace cairn {

struct InvertDiagonalEntries {
  CsrView a;
  double scale;
  double* inverses;

  CAIRN_KERNEL void operator()(Index row) const {
    const Index place = place_in_row(a, row, row);
    inverses[row] = place < 0 || a.values[place] == 0 ? 0 : 1 / (scale * a.values[place]);
  }
};

// Each row has `width` numbers.
template <class Real>
struct DivideByDiagonal {
  const double* inverses;
  int width;
  const Real* b;
  Real* x;

  CAIRN_KERNEL void operator()(Index row) const {
    for (Count k = Count{row} * width; k < Count{row + 1} * width; ++k) x[k] = static_cast<Real>(inverses[row] * b[k]);
  }
};

}  // namespace cairn
