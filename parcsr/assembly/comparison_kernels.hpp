#pragma once

#include "device/kernel.hpp"

namespace cairn {

template <class T>
struct FindDifference {
  using Total = FirstIndex;
  const T *one, *other;

  CAIRN_KERNEL FirstIndex operator()(Index k) const { return one[k] == other[k] ? FirstIndex{} : FirstIndex{k}; }
};

}  // namespace cairn
