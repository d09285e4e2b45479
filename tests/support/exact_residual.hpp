// A residual in 113 bits, which hold a product of two doubles whole, so that what rounding would hide is seen.
#pragma once

#include <cmath>

#include "tests/support/numbers.hpp"

namespace cairn {

inline Numbers exact_residual(const HostMatrix& a, const Numbers& x, const Numbers& b) {
#if defined(__SIZEOF_FLOAT128__)
  __extension__ using Wide = __float128;
#else
  using Wide = long double;
#endif
  Numbers residual;
  for (Count row = 0; row < a.height(); ++row) {
    Wide sum = 0;
    for (const auto& [column, value] : a.rows[row]) sum += static_cast<Wide>(value) * x[column];
    residual.push_back(static_cast<double>(b[row] - sum));
  }
  return residual;
}

}  // namespace cairn
