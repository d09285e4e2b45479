// Approximate ideal restriction. The ideal one, R = [-A_cf A_ff^-1, I], leaves no error at the coarse points, whatever
// P is. With D the diagonal and N = I - D^-1 A, the inverse is cut off as a Neumann series:
//
//   R = D_c [N_cf (I + N_ff + N_ff^2 + ...), I] D^-1,
//
// which is soon exact where a wind makes A_ff nearly triangular. No scaling of A's rows changes N.
#pragma once

#include "amg/setup/grid_kernels.hpp"
#include "parcsr/filter_kernels.hpp"

namespace cairn {

// Tells the entries that reach a fraction of their row's mean off-diagonal magnitude.
struct SizeableEntries : KeepsValues {
  CsrView a;
  RowFactsView facts;
  double fraction;

  CAIRN_KERNEL bool keeps(Index row, Index column, double value) const {
    const double off_diagonal = facts.magnitudes[row] - fabs(facts.diagonals[row]);
    return column == row || fabs(value) * (a.entries(row).size() - 1) >= fraction * off_diagonal;
  }
};

// The fine columns of N, and 1 on the diagonal of coarse rows. The coarse rows of its powers are the bracket above.
struct NeumannStep {
  SizeableEntries sizeable;
  const Index* coarse_of;

  CAIRN_KERNEL bool keeps(Index row, Index column, double value) const {
    if (column == row) return coarse_of[row] >= 0;
    return coarse_of[column] < 0 && value != 0 && sizeable.facts.diagonals[row] != 0 &&
           sizeable.keeps(row, column, value);
  }
  CAIRN_KERNEL double kept_value(Index row, Index column, double value) const {
    return column == row ? 1 : -value / sizeable.facts.diagonals[row];
  }
};

// From the bracket to R, with |D_c| for D_c, so that rows of either sign give positive coarse diagonals.
struct RestoreScales {
  CsrView r;
  const Index* coarse_rows;
  const double* diagonals;  // for the columns of R

  CAIRN_KERNEL void operator()(Index row) const {
    const double own = fabs(diagonals[coarse_rows[row]]);
    for (const Index k : r.entries(row)) {
      const double diagonal = diagonals[r.columns[k]];
      if (diagonal != 0) r.values[k] *= own / diagonal;
    }
  }
};

// Adds to each diagonal what its row's sum has lost.
struct RestoreSums {
  CsrView a;
  const double* sums;

  CAIRN_KERNEL void operator()(Index row) const {
    double sum = 0;
    Index diagonal = -1;
    for (const Index k : a.entries(row)) {
      sum += a.values[k];
      if (a.columns[k] == row) diagonal = k;
    }
    if (diagonal >= 0) a.values[diagonal] += sums[row] - sum;
  }
};

}  // namespace cairn
