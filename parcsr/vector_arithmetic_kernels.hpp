#pragma once

#include "device/kernel.hpp"

namespace cairn {

struct FillWith {
  double value;
  double* x;

  CAIRN_KERNEL void operator()(Index i) const { x[i] = value; }
};

// A factor of 0 discards even a NaN.
struct CombineVectors {
  double alpha;
  const double* x;
  double beta;
  double* y;

  CAIRN_KERNEL void operator()(Index i) const {
    if (alpha == 0 || beta == 0) {
      y[i] = alpha != 0 ? alpha * x[i] : (beta != 0 ? beta * y[i] : 0);
    } else {
      y[i] = alpha * x[i] + beta * y[i];
    }
  }
};

}  // namespace cairn
