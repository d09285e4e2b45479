#pragma once

#include "device/kernel.hpp"

namespace cairn {

// y = beta y, which is all that a matrix without entries leaves of y = A x + beta y.
struct EmptyProduct {
  double beta;
  double* y;

  CAIRN_KERNEL void operator()(Index row) const { y[row] = beta == 0 ? 0 : beta * y[row]; }
};

struct StartPermutation {
  Index* sources;

  CAIRN_KERNEL void operator()(Index k) const { sources[k] = k; }
};

struct PermuteValues {
  const double* from;
  const Index* sources;
  double* to;

  CAIRN_KERNEL void operator()(Index k) const { to[k] = from[sources[k]]; }
};

}  // namespace cairn
