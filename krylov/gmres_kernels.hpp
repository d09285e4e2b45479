// Classical Gram-Schmidt against a run of the basis in one pass.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

constexpr int run_length = 8;

template <class Real>
struct VectorRun {
  int count = 0;
  const Real* vectors[run_length] = {};
  double factors[run_length] = {};

  CAIRN_KERNEL double entry(int k, Index i) const { return k < count ? vectors[k][i] : 0; }
};

struct RunDots {
  double with[run_length] = {};
  double own_square = 0, last_square = 0;

  CAIRN_ANYWHERE void merge(const RunDots& other) {
    for (int k = 0; k < run_length; ++k) with[k] += other.with[k];
    own_square += other.own_square;
    last_square += other.last_square;
  }
};

// w with each vector and with itself, and the last vector with itself.
struct DotRun {
  using Total = RunDots;
  VectorRun<double> run;
  const double* w;

  CAIRN_KERNEL RunDots operator()(Index i) const {
    RunDots dots;
    const double own = w[i];
    double last = 0;
    CAIRN_UNROLL
    for (int k = 0; k < run_length; ++k) {
      const double entry = run.entry(k, i);
      dots.with[k] = own * entry;
      last = k < run.count ? entry : last;
    }
    dots.own_square = own * own;
    dots.last_square = last * last;
    return dots;
  }
};

// w = own_factor w + scale (the sum of factors[k] vectors[k]). With own_factor 0, w may be undefined.
template <class Real>
struct AddRun {
  VectorRun<Real> run;
  double scale, own_factor;
  double* w;

  CAIRN_KERNEL void operator()(Index i) const {
    const double own = own_factor == 0 ? 0 : w[i];
    double sum = 0;
    CAIRN_UNROLL
    for (int k = 0; k < run_length; ++k) sum += run.factors[k] * run.entry(k, i);
    w[i] = own_factor * own + scale * sum;
  }
};

}  // namespace cairn
