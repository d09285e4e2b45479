#pragma once

#include "device/numbers.hpp"

namespace cairn {

// What the host learns of an iteration.
struct Progress {
  double residual_squared = 0;
  double step = 0;  // 0 if the method could not move; a scalar comes from the first row alone

  CAIRN_ANYWHERE void merge(const Progress& other) {
    residual_squared += other.residual_squared;
    step += other.step;
  }
};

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

// x += factor z.
struct AddScaled {
  double factor;
  const double* z;
  double* x;

  CAIRN_KERNEL void operator()(Index i) const { x[i] += factor * z[i]; }
};

// y += sign (numerator / denominator) x, or nothing if the denominator is 0.
struct AddQuotient {
  double sign;
  const double *numerator, *denominator, *x;
  double* y;

  CAIRN_KERNEL void operator()(Index i) const {
    if (*denominator != 0) y[i] += sign * (*numerator / *denominator) * x[i];
  }
};

// Turns A x into b - A x.
struct FinishResidual {
  const double* b;
  double* product;

  CAIRN_KERNEL void operator()(Index i) const { product[i] = b[i] - product[i]; }
};

// z = a x + b y + c z. The total is the square of z.
struct CombineThree {
  using Total = double;
  double a, b, c;
  const double *x, *y;
  double* z;

  CAIRN_KERNEL double operator()(Index i) const {
    const double value = a * x[i] + b * y[i] + c * z[i];
    z[i] = value;
    return value * value;
  }
};

// r -= q.
struct SubtractImage {
  using Total = Progress;
  const double* q;
  double* r;

  CAIRN_KERNEL Progress operator()(Index i) const {
    const double value = r[i] - q[i];
    r[i] = value;
    return {value * value, fabs(q[i])};
  }
};

// v -= (direction . v) direction, given that product.
struct RemoveComponent {
  const double *direction, *product;
  double* v;

  CAIRN_KERNEL void operator()(Index i) const { v[i] -= *product * direction[i]; }
};

// Entries of `mean` and noise of the size `spread`, which do not depend on the partition.
struct FillVector {
  GlobalIndex first_row;
  double mean, spread;
  double* v;

  CAIRN_KERNEL void operator()(Index i) const { v[i] = mean + spread * noise(first_row + i); }
};

}  // namespace cairn
