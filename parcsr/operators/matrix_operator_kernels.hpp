#pragma once

#include "parcsr/products/operations_kernels.hpp"

namespace cairn {

struct FindLongestRow {
  using Total = Largest<Index>;
  CsrView diag, offd;
  bool has_ghosts;

  CAIRN_KERNEL Total operator()(Index row) const {
    return {diag.entries(row).size() + (has_ghosts ? offd.entries(row).size() : 0)};
  }
};

// y = A (unit x).
struct MultiplyFloats {
  using Widths = MultiplyVector::Widths;
  CsrView diag, offd;
  const float* x;
  const float* ghosts;  // null if there are none
  double unit;
  double* y;

  template <class Group>
  CAIRN_KERNEL double operator()(Group lanes, Index row) const {
    double sum = partial_product(lanes, diag, row, x);
    if (ghosts != nullptr) sum += partial_product(lanes, offd, row, ghosts);
    sum = unit * lanes.sum(sum);
    if (lanes.leader()) y[row] = sum;
    return sum;
  }
};

// The same, with the total (unit x) . y.
struct MultiplyFloatsAndDot {
  using Widths = MultiplyFloats::Widths;
  using Total = double;
  MultiplyFloats product;

  template <class Group>
  CAIRN_KERNEL double operator()(Group lanes, Index row) const {
    const double own = lanes.leader() ? product.unit * product.x[row] : 0;
    return own * product(lanes, row);
  }
};

}  // namespace cairn
