#pragma once

#include "device/atomic.hpp"

namespace cairn {

template <class T>
struct Pack {
  const T* values;
  const Index* places;
  T* packed;

  CAIRN_KERNEL void operator()(Index k) const { packed[k] = values[places[k]]; }
};

// For items of `width` numbers.
struct PackRuns {
  const double* values;
  const Index* places;
  int width;
  double* packed;

  CAIRN_KERNEL void operator()(Index k) const { packed[k] = values[Count{places[k / width]} * width + k % width]; }
};

struct AddReturned {
  const Index* returned;
  const Index* places;
  Index* values;

  CAIRN_KERNEL void operator()(Index k) const { atomic_add(values + places[k], returned[k]); }
};

struct MarkReturned {
  const Index* returned;
  const Index* places;
  Index* values;
  Index mark;

  CAIRN_KERNEL void operator()(Index k) const {
    if (returned[k] == mark) relaxed_store(values + places[k], mark);
  }
};

}  // namespace cairn
