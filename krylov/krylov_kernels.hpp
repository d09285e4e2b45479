#pragma once

#include "device/kernel.hpp"

namespace cairn {

// residual = scale (b - product), in the product's place unless `product` is null, which stands for 0.
// The total is the residual's square.
struct ScaleResidual {
  using Total = double;
  const double *b, *product;
  double scale;
  double* residual;

  CAIRN_KERNEL double operator()(Index i) const {
    const double value = scale * (product == nullptr ? b[i] : b[i] - product[i]);
    residual[i] = value;
    return value * value;
  }
};

}  // namespace cairn
