// BiCGStab's passes over vectors, with the scalars on the device. A quotient that does not exist becomes 0, and its
// half of the iteration is left out.
#pragma once

#include "krylov/krylov_kernels.hpp"

namespace cairn {

struct BicgDots {
  double ts = 0, tt = 0;

  CAIRN_ANYWHERE void merge(const BicgDots& other) {
    ts += other.ts;
    tt += other.tt;
  }
};

// Of the previous iteration. All are 0 before the first.
struct BicgScalars {
  double rho = 0, alpha = 0, omega = 0;
};

CAIRN_KERNEL double quotient_or_zero(double dividend, double divisor) {
  const double quotient = divisor == 0 ? 0 : dividend / divisor;
  return is_finite(quotient) ? quotient : 0;
}

// p = r + beta (p - omega v).
struct TurnDirection {
  const BicgScalars* former;
  const double *rho, *r, *v;
  double* p;

  CAIRN_KERNEL void operator()(Index i) const {
    const double beta = quotient_or_zero(*rho, former->rho) * quotient_or_zero(former->alpha, former->omega);
    p[i] = beta == 0 ? r[i] : r[i] + beta * (p[i] - former->omega * v[i]);
  }
};

// x += length z, and r -= length A z.
struct HalfStep {
  double unit;
  const double *z, *image;
  double *x, *r;

  // Returns the new r_i.
  CAIRN_KERNEL double take(Index i, double length) const {
    if (length == 0) return r[i];
    x[i] += unit * (length * z[i]);
    return r[i] -= length * image[i];
  }
};

struct TakeBicgStep {
  HalfStep step;
  const double *rho, *shadow_v;
  BicgScalars* scalars;

  CAIRN_KERNEL void operator()(Index i) const {
    const double alpha = quotient_or_zero(*rho, *shadow_v);
    step.take(i, alpha);
    if (i == 0) *scalars = {*rho, alpha, 0};
  }
};

struct DotsWithImage {
  using Total = BicgDots;
  const double *t, *s;

  CAIRN_KERNEL BicgDots operator()(Index i) const { return {t[i] * s[i], t[i] * t[i]}; }
};

// The step that makes the residual least.
struct TakeStabilisingStep {
  using Total = Progress;
  HalfStep step;
  const BicgDots* dots;
  BicgScalars* scalars;

  CAIRN_KERNEL Progress operator()(Index i) const {
    const double omega = quotient_or_zero(dots->ts, dots->tt);
    const double value = step.take(i, omega);
    if (i != 0) return {value * value, 0};
    scalars->omega = omega;
    return {value * value, fabs(scalars->alpha)};
  }
};

}  // namespace cairn
