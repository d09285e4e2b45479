#pragma once

#include "parcsr/filter_kernels.hpp"

namespace cairn {

// The second field has the rows without a diagonal, or with one of the sign `second_sign`.
struct LabelByDiagonal {
  const double* diagonals;
  double second_sign;
  Index* fields;

  CAIRN_KERNEL void operator()(Index row) const {
    fields[row] = diagonals[row] == 0 || diagonals[row] * second_sign > 0 ? 1 : 0;
  }
};

struct DiagonalCensus {
  Index positive = 0, negative = 0, zero = 0;
  Index balanced = 0;  // rows that nearly sum to zero

  CAIRN_ANYWHERE void merge(const DiagonalCensus& other) {
    positive += other.positive;
    negative += other.negative;
    zero += other.zero;
    balanced += other.balanced;
  }
};

struct CountDiagonals {
  using Total = DiagonalCensus;
  const double *diagonals, *sums, *magnitudes;

  CAIRN_KERNEL DiagonalCensus operator()(Index row) const {
    const double diagonal = diagonals[row];
    return {diagonal > 0 ? 1 : 0, diagonal < 0 ? 1 : 0, diagonal == 0 ? 1 : 0,
            fabs(sums[row]) < 0.02 * magnitudes[row] ? 1 : 0};
  }
};

// A rule for filter(): the entries of later fields' columns, or of earlier ones.
struct InOtherFields : KeepsValues {
  const Index* fields;
  bool later;

  CAIRN_KERNEL bool keeps(Index row, Index column, double value) const {
    return value != 0 && (later ? fields[column] > fields[row] : fields[column] < fields[row]);
  }
};

// A rule for filter(): -D^-1 A in one field's columns, for the rows that have a pivot.
struct EliminatedBy {
  const Index* fields;
  Index field;
  const double* pivots;

  CAIRN_KERNEL bool keeps(Index row, Index column, double value) const {
    return pivots[row] != 0 && fields[column] == field && value != 0;
  }
  CAIRN_KERNEL double kept_value(Index row, Index /*column*/, double value) const { return -value / pivots[row]; }
};

// part = whole[places] - subtracted, or without the last if that is null. `subtracted` may be `part`.
struct TakeField {
  const Index* places;
  const double *whole, *subtracted;
  double* part;

  CAIRN_KERNEL void operator()(Index i) const {
    part[i] = whole[places[i]] - (subtracted != nullptr ? subtracted[i] : 0);
  }
};

// whole[places] = factor part, or that is added.
struct PutField {
  const Index* places;
  double factor;
  const double* part;
  bool adds;
  double* whole;

  CAIRN_KERNEL void operator()(Index i) const { whole[places[i]] = factor * part[i] + (adds ? whole[places[i]] : 0); }
};

}  // namespace cairn
