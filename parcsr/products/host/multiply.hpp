// The host's product of a CSR row and a vector.
#pragma once

#include "parcsr/products/operations_kernels.hpp"

#if !CAIRN_GPU_COMPILER
#include "device/host/form.hpp"

namespace cairn {

// Terms are added in fours, since each addition to the sum waits for the one before. Later rows are prefetched, since a
// core does not stream the matrix at the memory's speed by itself.
template <class Real>
double partial_product(host::Lane /*lane*/, const CsrView& matrix, Index row, const Real* x) {
  const auto term = [&](Index k) { return matrix.values[k] * x[matrix.columns[k]]; };
  const auto prefetch_after = [&](Index k) {
    constexpr Index distance = 256;
    __builtin_prefetch(matrix.values + k + distance);
    __builtin_prefetch(matrix.columns + k + distance);
  };
  const Range entries = matrix.entries(row);
  double sum = 0;
  Index k = entries.first;
  prefetch_after(k);
  for (; entries.last - k >= 4; k += 4) {
    prefetch_after(k + 4);
    sum += (term(k) + term(k + 1)) + (term(k + 2) + term(k + 3));
  }
  for (; k < entries.last; ++k) sum += term(k);
  return sum;
}

}  // namespace cairn
#endif
