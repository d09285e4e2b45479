// Views of a caller's numbers, whose width is known only at run time. All threads take the same branch.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

template <class Narrow, class Wide>
struct EitherWidth {
  const void* data = nullptr;
  bool wide = false;

  CAIRN_KERNEL Wide operator[](Count k) const {
    return wide ? static_cast<const Wide*>(data)[k] : static_cast<const Narrow*>(data)[k];
  }
};

using Integers = EitherWidth<std::int32_t, std::int64_t>;
using Reals = EitherWidth<float, double>;

template <class Real>
struct ConvertReals {
  Reals from;
  Real* to;

  CAIRN_KERNEL void operator()(Index k) const { to[k] = static_cast<Real>(from[k]); }
};

}  // namespace cairn
