// Classical Gram-Schmidt against a batch of vectors in one pass.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

struct VectorBatch {
  static constexpr int most = 8;
  int count = 0;
  const double* vectors[most] = {};
  double factors[most] = {};
};

struct BatchDots {
  double with[VectorBatch::most] = {};
  double own = 0;

  CAIRN_ANYWHERE void merge(const BatchDots& other) {
    for (int k = 0; k < VectorBatch::most; ++k) with[k] += other.with[k];
    own += other.own;
  }
};

// w with each vector, and with itself.
struct DotBatch {
  using Total = BatchDots;
  VectorBatch batch;
  const double* w;

  CAIRN_KERNEL BatchDots operator()(Index i) const {
    BatchDots dots;
    const double own = w[i];
    CAIRN_UNROLL
    for (int k = 0; k < VectorBatch::most; ++k) dots.with[k] = own * (k < batch.count ? batch.vectors[k][i] : 0);
    dots.own = own * own;
    return dots;
  }
};

// w = own_factor w + scale (the sum of factors[k] vectors[k]). The total is w . w.
struct AddBatch {
  using Total = double;
  VectorBatch batch;
  double scale, own_factor;
  double* w;

  CAIRN_KERNEL double operator()(Index i) const {
    const double own = w[i];
    double sum = 0;
    CAIRN_UNROLL
    for (int k = 0; k < VectorBatch::most; ++k) sum += batch.factors[k] * (k < batch.count ? batch.vectors[k][i] : 0);
    const double value = own_factor * own + scale * sum;
    w[i] = value;
    return value * value;
  }
};

}  // namespace cairn
