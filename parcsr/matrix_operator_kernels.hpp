#pragma once

#include "parcsr/operations_kernels.hpp"

namespace cairn {

// y = A (unit x).
struct MultiplyFloats {
  using Widths = MultiplyVector::Widths;
  CsrView diag, offd;
  const float* x;
  const float* ghosts;  // null if there are none
  double unit;
  double* y;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    double sum = partial_product(lanes, diag, row, x);
    if (ghosts != nullptr) sum += partial_product(lanes, offd, row, ghosts);
    sum = lanes.sum(sum);
    if (lanes.leader()) y[row] = unit * sum;
  }
};

}  // namespace cairn
