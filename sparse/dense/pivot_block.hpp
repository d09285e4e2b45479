// LU with row exchanges of one small block, by one lane, for preconditioners: it never fails, because a pivot that has
// vanished takes the size of the block.
#pragma once

#include "sparse/swap.hpp"

namespace cairn {

struct PivotBlock {
  static constexpr double vanishing = 1e-11;

  int n;
  double* values;  // row by row
  // The block as it was measured, divided by these, has 1 as the largest number of each column. Pivots are judged in
  // those terms, so that the units of the equations and unknowns matter little.
  double *row_sizes, *column_sizes;
  Index* swaps;

  // A row of zeros takes the size other_size(row), or failing that 1.
  template <class Size>
  CAIRN_KERNEL void measure(const Size& other_size) const {
    for (int i = 0; i < n; ++i) {
      double size = 0;
      for (int j = 0; j < n; ++j) size = larger(size, fabs(at(i, j)));
      if (size == 0) size = other_size(i);
      row_sizes[i] = (size == 0 ? 1 : size) * (at(i, i) < 0 ? -1 : 1);
    }
    for (int j = 0; j < n; ++j) {
      double size = 0;
      for (int i = 0; i < n; ++i) size = larger(size, scaled(i, j));
      column_sizes[j] = size == 0 ? 1 : size;
    }
  }

  CAIRN_KERNEL void factor() const {
    for (int k = 0; k < n; ++k) {
      int best = k;
      for (int i = k + 1; i < n; ++i) best = scaled(i, k) > scaled(best, k) ? i : best;
      if (scaled(best, k) <= vanishing * column_sizes[k]) {
        best = k;
        at(k, k) = row_sizes[k] * column_sizes[k];
      }
      if (k < n - 1) swaps[k] = best;
      if (best != k) {
        swap_values(row_sizes[k], row_sizes[best]);
        for (int j = 0; j < n; ++j) swap_values(at(k, j), at(best, j));
      }
      for (int i = k + 1; i < n; ++i) {
        at(i, k) /= at(k, k);
        for (int j = k + 1; j < n; ++j) at(i, j) -= at(i, k) * at(k, j);
      }
    }
  }

  // In place, on every stride-th number.
  CAIRN_KERNEL void solve(double* x, int stride) const {
    for (int i = 0; i < n - 1; ++i) swap_values(x[i * stride], x[swaps[i] * stride]);
    for (int i = 1; i < n; ++i) {
      for (int j = 0; j < i; ++j) x[i * stride] -= at(i, j) * x[j * stride];
    }
    for (int i = n - 1; i >= 0; --i) {
      for (int j = i + 1; j < n; ++j) x[i * stride] -= at(i, j) * x[j * stride];
      x[i * stride] /= at(i, i);
    }
  }

  CAIRN_KERNEL double& at(int i, int j) const { return values[i * n + j]; }

 private:
  CAIRN_KERNEL double scaled(int i, int j) const { return fabs(at(i, j) / row_sizes[i]); }
};

}  // namespace cairn
