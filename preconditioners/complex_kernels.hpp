// A complex vector is pairs of a real and an imaginary part.
#pragma once

#include "sparse/csr.hpp"

namespace cairn {

// For each row, and one more. The matrix takes a real number v to the pair (real v, imaginary v).
struct ListPairs {
  Index rows;
  double real, imaginary;
  CsrView matrix;

  CAIRN_KERNEL void operator()(Index row) const {
    matrix.starts[row] = row;
    if (row == rows) return;
    matrix.columns[row] = row / 2;
    matrix.values[row] = row % 2 == 0 ? real : imaginary;
  }
};

// How many more rows have diagonals of like signs than of unlike ones.
struct CompareSigns {
  using Total = Count;
  const double *one, *other;

  CAIRN_KERNEL Count operator()(Index row) const {
    return one[row] == 0 || other[row] == 0 ? 0 : ((one[row] > 0) == (other[row] > 0) ? 1 : -1);
  }
};

struct PairWeights {
  double real, imaginary;
};

// Each pair's weighted sum, less `subtracted` unless that is null. It may be `sums`.
struct SumPairs {
  PairWeights weights;
  const double *pairs, *subtracted;
  double* sums;

  CAIRN_KERNEL void operator()(Index i) const {
    const double sum = weights.real * pairs[2 * i] + weights.imaginary * pairs[2 * i + 1];
    sums[i] = sum - (subtracted != nullptr ? subtracted[i] : 0);
  }
};

struct MakePairs {
  PairWeights of_one, of_other;
  const double *one, *other;
  double* pairs;

  CAIRN_KERNEL void operator()(Index i) const {
    pairs[2 * i] = of_one.real * one[i] + of_other.real * other[i];
    pairs[2 * i + 1] = of_one.imaginary * one[i] + of_other.imaginary * other[i];
  }
};

}  // namespace cairn
