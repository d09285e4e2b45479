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

// Any other number becomes -1.
struct TakeWholeNumbers {
  const double* numbers;
  Index limit;
  Index* whole;

  CAIRN_KERNEL void operator()(Index i) const {
    const bool fits = numbers[i] >= 0 && numbers[i] < limit && numbers[i] == rint(numbers[i]);
    whole[i] = fits ? static_cast<Index>(numbers[i]) : -1;
  }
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
