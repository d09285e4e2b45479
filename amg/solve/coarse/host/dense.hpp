// The host's step of the elimination: without a test in its inner loop, and without the rows that it would not change.
#pragma once

#include "amg/solve/coarse/dense_kernels.hpp"

#if !CAIRN_GPU_COMPILER
#include <algorithm>

#include "device/host/form.hpp"

namespace cairn {

template <>
inline void InvertDense::eliminate(host::Lane /*lanes*/, double* work, Index k, const double* pivot_row,
                                   const double* pivot_column) const {
  const Index count = size;
  for (Index i = 0; i < count; ++i) {
    double* const row = work + i * count;
    const double factor = pivot_column[i];
    if (i == k || factor == 0) continue;
    row[k] = 0;
#pragma omp simd
    for (Index j = 0; j < count; ++j) row[j] -= factor * pivot_row[j];
  }
  std::copy_n(pivot_row, count, work + k * count);
}

}  // namespace cairn
#endif
