// The host's product of a CSR row and a vector.
#pragma once

#include "parcsr/products/operations_kernels.hpp"

#if !CAIRN_GPU_COMPILER
#include "device/host/form.hpp"

namespace cairn {

// Later rows are prefetched, since a core does not stream the matrix at the memory's speed by itself.
template <class Real>
double partial_product(host::Lane /*lane*/, const CsrView& matrix, Index row, const Real* x) {
  constexpr Index distance = 256, cache_line_values = 8;
  const Range entries = matrix.entries(row);
  for (const Index k : Range{entries.first, entries.last, cache_line_values}) {
    __builtin_prefetch(matrix.values + k + distance);
    __builtin_prefetch(matrix.columns + k + distance);
  }
  double sum = 0;
  for (const Index k : entries) sum += matrix.values[k] * x[matrix.columns[k]];
  return sum;
}

}  // namespace cairn
#endif
