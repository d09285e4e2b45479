// A column's size is the energy that it would have if A cancelled nothing: the sum of p_ij^2 times row i's magnitude.
#pragma once

#include "parcsr/column_numbering.hpp"

namespace cairn {

// Of a column's size, what rounding in A and in the product can leave.
constexpr double rounding_of_size = 1e-13;

struct SquareEach {
  const double* values;
  double* squares;

  CAIRN_KERNEL void operator()(Index k) const { squares[k] = values[k] * values[k]; }
};

struct EnergyCensus {
  Index without_energy = 0, cancelled = 0;

  CAIRN_ANYWHERE void merge(const EnergyCensus& other) {
    without_energy += other.without_energy;
    cancelled += other.cancelled;
  }
};

struct FlagEnergy {
  using Total = EnergyCensus;
  const double *diagonals, *sizes;
  Index* has_energy;

  CAIRN_KERNEL EnergyCensus operator()(Index row) const {
    const double energy = fabs(diagonals[row]);
    has_energy[row] = energy > rounding_of_size * sizes[row] ? 1 : 0;
    return {1 - has_energy[row], energy < 1e-3 * sizes[row] ? 1 : 0};
  }
};

// Takes the mean of each entry and its mirror image. An entry that is only rounding becomes zero, since it would tie
// separate regions together, and a row sum that is moves to the diagonal.
struct RemoveRounding {
  CsrView matrix, transposed;
  ColumnNumbering of_matrix, of_transposed;
  const double* sizes;  // of the ghosts too

  CAIRN_KERNEL void operator()(Index row) const {
    const Range images = transposed.entries(row);
    double others = 0;
    Index diagonal = -1;
    for (const Index k : matrix.entries(row)) {
      if (matrix.columns[k] == row) {
        diagonal = k;
        continue;
      }
      const GlobalIndex column = of_matrix.global(matrix.columns[k]);
      const Index image = first_not_below(transposed.columns, images, of_transposed.local(column));
      if (image < images.last && of_transposed.global(transposed.columns[image]) == column) {
        matrix.values[k] = 0.5 * matrix.values[k] + 0.5 * transposed.values[image];
      }
      const double rounding = 0.1 * rounding_of_size * (sqrt(sizes[row]) * sqrt(sizes[matrix.columns[k]]));
      if (fabs(matrix.values[k]) <= rounding) matrix.values[k] = 0;
      others += matrix.values[k];
    }
    if (diagonal >= 0 && others != 0 && fabs(matrix.values[diagonal] + others) <= rounding_of_size * sizes[row]) {
      matrix.values[diagonal] = -others;
    }
  }
};

}  // namespace cairn
