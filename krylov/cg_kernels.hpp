// Preconditioned conjugate gradients, with the scalars on the device. The step x += alpha p waits for the next pass
// over p, which saves reading p twice.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

struct CgScalars {
  double rz = 0, pq = 0;
  // Of the previous iteration; 0 before the first.
  double former_rz = 0, alpha = 0;
};

// x += alpha p, then p = z + beta p.
struct AdvanceDirection {
  const CgScalars* scalars;
  double unit;
  const double* z;
  double *p, *x;

  CAIRN_KERNEL void operator()(Index i) const {
    double direction = z[i];
    if (scalars->former_rz != 0) {
      const double former = p[i];
      x[i] += unit * (scalars->alpha * former);
      direction += scalars->rz / scalars->former_rz * former;
    }
    p[i] = direction;
  }
};

struct CgProgress {
  double residual_squared = 0;
  double alpha = 0;  // from the first row alone

  CAIRN_ANYWHERE void merge(const CgProgress& other) {
    residual_squared += other.residual_squared;
    alpha += other.alpha;
  }
};

// r -= alpha q.
struct ReduceResidual {
  using Total = CgProgress;
  CgScalars* scalars;
  const double* q;
  double* r;

  CAIRN_KERNEL CgProgress operator()(Index i) const {
    const double alpha = scalars->pq == 0 ? 0 : scalars->rz / scalars->pq;
    const double value = r[i] - alpha * q[i];
    r[i] = value;
    if (i != 0) return {value * value, 0};
    scalars->former_rz = scalars->rz;
    scalars->alpha = alpha;
    return {value * value, alpha};
  }
};

struct TakeLastStep {
  const CgScalars* scalars;
  double unit;
  const double* p;
  double* x;

  CAIRN_KERNEL void operator()(Index i) const { x[i] += unit * (scalars->alpha * p[i]); }
};

}  // namespace cairn
