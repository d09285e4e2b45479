// The two passes of an iteration of single_reduction_cg.cpp. There, u = M r is `unit` z, w = A u and s = A p.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

// Named by their two factors.
struct CgProducts {
  double ru = 0, uw = 0, us = 0, rr = 0, rw = 0, rs = 0, ww = 0, ws = 0, ss = 0;

  CAIRN_ANYWHERE void merge(const CgProducts& other) {
    *this = {ru + other.ru, uw + other.uw, us + other.us, rr + other.rr, rw + other.rw,
             rs + other.rs, ww + other.ww, ws + other.ws, ss + other.ss};
  }
};

template <class Real>
struct FormCgProducts {
  using Total = CgProducts;
  double unit;
  const Real* z;
  const double *residual, *image, *former_image;

  CAIRN_KERNEL CgProducts operator()(Index i) const {
    const double u = unit * z[i], r = residual[i], w = image[i], s = former_image[i];
    return {r * u, u * w, u * s, r * r, r * w, r * s, w * w, w * s, s * s};
  }
};

// p = u + beta p and s = w + beta s, then x += alpha p and r -= alpha s.
template <class Real>
struct TakeCgStep {
  double alpha, beta, unit, unit_of_x;
  const Real* z;
  const double* w;
  double *p, *s, *x, *r;

  CAIRN_KERNEL void operator()(Index i) const {
    const double direction = unit * z[i] + beta * p[i], image = w[i] + beta * s[i];
    p[i] = direction;
    s[i] = image;
    x[i] += unit_of_x * (alpha * direction);
    r[i] -= alpha * image;
  }
};

}  // namespace cairn
