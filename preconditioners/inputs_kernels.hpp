#pragma once

#include "device/kernel.hpp"

namespace cairn {

struct CopyStrided {
  const double* from;
  Count from_stride;
  double* to;
  Count to_stride;

  CAIRN_KERNEL void operator()(Index i) const { to[i * to_stride] = from[i * from_stride]; }
};

struct ComponentSurvey {
  Largest<Index> largest;
  FirstIndex out_of_range;

  CAIRN_ANYWHERE void merge(const ComponentSurvey& other) {
    largest.merge(other.largest);
    out_of_range.merge(other.out_of_range);
  }
};

struct SurveyComponents {
  using Total = ComponentSurvey;
  const Index* components;
  Index limit;

  CAIRN_KERNEL Total operator()(Index row) const {
    const Index component = components[row];
    return component >= 0 && component < limit ? Total{{component}, {}} : Total{{}, {row}};
  }
};

}  // namespace cairn
