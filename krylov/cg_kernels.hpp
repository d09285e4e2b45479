// Preconditioned conjugate gradients, with the scalars on the device. The step x += alpha p waits for the next pass
// over p, which saves reading p twice.
#pragma once

#include "krylov/krylov_kernels.hpp"
#include "parcsr/operators/rounded_system.hpp"

namespace cairn {

// Of the previous iteration; 0 before the first.
struct CgScalars {
  double former_rz = 0, alpha = 0;
};

// The flexible form's z . (r - the former r), which is -alpha z . q.
template <class Real>
struct DotWithChange {
  using Total = double;
  const CgScalars* scalars;
  double unit;
  const Real* z;
  const double* q;

  CAIRN_KERNEL double operator()(Index i) const {
    return scalars->former_rz == 0 ? 0 : -scalars->alpha * q[i] * (unit * z[i]);
  }
};

// x += alpha p, then p = z + beta p, with beta = numerator / former_rz.
template <class Real>
struct AdvanceDirection {
  const CgScalars* scalars;
  const double* numerator;
  double unit;
  const Real* z;
  Real* p;
  double* x;
  RowPlaces places = {};  // of x

  CAIRN_KERNEL void operator()(Index i) const {
    double direction = z[i];
    if (scalars->former_rz != 0) {
      const double former = p[i];
      x[places[i]] += unit * (scalars->alpha * former);
      direction += *numerator / scalars->former_rz * former;
    }
    p[i] = static_cast<Real>(direction);
  }
};

// r -= alpha q.
struct ReduceResidual {
  using Total = Progress;
  CgScalars* scalars;
  const double *rz, *pq;
  const double* q;
  double* r;

  CAIRN_KERNEL double step() const { return *pq == 0 ? 0 : *rz / *pq; }

  CAIRN_KERNEL Progress operator()(Index i) const {
    const double alpha = step();
    const double value = r[i] - alpha * q[i];
    r[i] = value;
    if (i != 0) return {value * value, 0};
    *scalars = {*rz, alpha};
    return {value * value, alpha};
  }
};

// The same for an r that a RoundedSystem keeps.
struct ReduceRoundedResidual {
  using Total = Progress;
  CgScalars* scalars;
  const double *rz, *pq;
  const float* q;
  FirstSweep<float> r;

  CAIRN_KERNEL Progress operator()(Index i) const {
    const float own_inverse = r.inverse_diagonal[i];
    const double former = r.b[i], image = q[i];
    const double alpha = *pq == 0 ? 0 : *rz / *pq;
    const double value = former - alpha * image;
    r.store(i, static_cast<float>(value), own_inverse);
    if (i != 0) return {value * value, 0};
    *scalars = {*rz, alpha};
    return {value * value, alpha};
  }
};

template <class Real>
struct TakeLastStep {
  const CgScalars* scalars;
  double unit;
  const Real* p;
  double* x;
  RowPlaces places = {};  // of x

  CAIRN_KERNEL void operator()(Index i) const { x[places[i]] += unit * (scalars->alpha * p[i]); }
};

}  // namespace cairn

#ifdef CAIRN_TARGET_HOST
#include "krylov/host/cg.hpp"
#endif
