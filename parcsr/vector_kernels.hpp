#pragma once

#include "device/kernel.hpp"

namespace cairn {

struct Dot {
  using Total = double;
  const double *x, *y;

  CAIRN_KERNEL double operator()(Index i) const { return x[i] * y[i]; }
};

struct VectorSurvey {
  Largest<double> magnitude;
  FirstIndex not_finite;

  CAIRN_ANYWHERE void merge(const VectorSurvey& other) {
    magnitude.merge(other.magnitude);
    not_finite.merge(other.not_finite);
  }
};

struct SurveyVector {
  using Total = VectorSurvey;
  const double* x;

  CAIRN_KERNEL Total operator()(Index i) const { return is_finite(x[i]) ? Total{{fabs(x[i])}, {}} : Total{{}, {i}}; }
};

}  // namespace cairn
