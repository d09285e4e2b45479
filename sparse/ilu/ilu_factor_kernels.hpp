// Block ILU(0) in place. For each k < i in turn, row i loses A_ij -= A_ik U_kj wherever it has a block. What is left on
// the diagonal is D_i, and then U_ij = D_i^-1 A_ij and L_ik = A_ik D_k^-1.
#pragma once

#include "sparse/block_csr.hpp"
#include "sparse/dense/pivot_block.hpp"

namespace cairn {

// The matrix while it turns into its factors.
struct Elimination {
  BlockView<double> a;
  Index* diagonals;     // the place of each row's diagonal block
  Index* upper_starts;  // the place after it
  // Each has a number for each scalar row.
  double *row_sizes, *column_sizes;
  Index* swaps;

  CAIRN_KERNEL PivotBlock pivot(Index row, int n) const {
    return {n, a.block(diagonals[row]), row_sizes + row * n, column_sizes + row * n, swaps + row * n};
  }
};

struct SurveyDiagonal {
  Elimination work;

  CAIRN_KERNEL void operator()(Index row) const {
    const int n = work.a.shape.height;
    work.diagonals[row] = first_not_below(work.a.columns, work.a.entries(row), row);
    work.upper_starts[row] = work.diagonals[row] + 1;
    work.pivot(row, n).measure([&](int line) {
      double largest = 0;
      for (const Index k : work.a.entries(row)) {
        for (int j = 0; j < n; ++j) largest = larger(largest, fabs(work.a.block(k)[line * n + j]));
      }
      return largest;
    });
  }
};

// A step for Levels::run. It leaves D_i as its LU factors, and the blocks on its left without their D_k^-1.
template <bool scalar>
struct EliminateRow {
  using Widths = Lanes<1, 8, 32>;
  Elimination work;
  const Index* rows;
  double* inverses;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index place) const {
    const int n = size();
    const Index row = rows[place];
    const Index diagonal = work.diagonals[row];
    const Range entries = work.a.entries(row);
    for (const Index k : Range{entries.first, diagonal}) {
      subtract_row(lanes, k, entries.last);
      lanes.sync();
    }
    const PivotBlock pivot = work.pivot(row, n);
    if (lanes.leader()) pivot.factor();
    lanes.sync();
    // The columns of the identity, and then those of the blocks on the right.
    for (const Index item : lanes.share({0, (entries.last - diagonal) * n})) {
      double* const column =
          (item < n ? inverses + static_cast<Count>(row) * n * n : block(diagonal + item / n)) + item % n;
      for (int i = 0; item < n && i < n; ++i) column[i * n] = i == item ? 1 : 0;
      pivot.solve(column, n);
    }
  }

 private:
  CAIRN_KERNEL int size() const { return scalar ? 1 : work.a.shape.height; }
  CAIRN_KERNEL double* block(Index entry) const { return work.a.values + static_cast<Count>(entry) * size() * size(); }

  // Walks the shorter of the two rows and searches the other, so that one long row does not slow all that meet it.
  template <class Group>
  CAIRN_KERNEL void subtract_row(Group lanes, Index multiplier, Index end) const {
    const int n = size();
    const Index* const columns = work.a.columns;
    const Range ours{multiplier + 1, end};
    const Range theirs{work.upper_starts[columns[multiplier]], work.a.offsets[columns[multiplier] + 1]};
    const bool walk_ours = ours.size() < theirs.size();
    const Range walked = walk_ours ? ours : theirs;
    const Range searched = walk_ours ? theirs : ours;
    for (const Index item : lanes.share({0, walked.size() * n})) {
      const Index k = walked.first + item / n;
      const Index match = first_not_below(columns, searched, columns[k]);
      if (match == searched.last || columns[match] != columns[k]) continue;
      const double* const left = block(multiplier) + item % n * n;
      const double* const right = block(walk_ours ? match : k);
      double* const target = block(walk_ours ? k : match) + item % n * n;
      for (int j = 0; j < n; ++j) {
        double sum = 0;
        for (int m = 0; m < n; ++m) sum += left[m] * right[m * n + j];
        target[j] -= sum;
      }
    }
  }
};

// `rows` may be null, for the natural order.
struct MeasureTriangle {
  CsrView pattern;
  const Index* rows;
  Index* lengths;

  CAIRN_KERNEL void operator()(Index place) const {
    lengths[place] = pattern.entries(rows ? rows[place] : place).size();
  }
};

// Copies a triangle's scalar rows for the solves, times the `inverses` of their columns unless those are null. Finds
// the first row that overflows.
template <class Real>
struct StoreTriangle {
  using Widths = Lanes<1, 8>;
  using Total = FirstIndex;
  CsrView pattern;
  BlockView<double> a;
  const Index* rows;
  const double* inverses;
  BlockView<Real> triangle;

  template <class Group>
  CAIRN_KERNEL FirstIndex operator()(Group lanes, Index item) const {
    const int n = a.shape.height;
    const Index place = a.row_of(item);
    const int line = item - place * n;
    const Index row = rows ? rows[place] : place;
    const Index shift = triangle.offsets[place] - pattern.starts[row];
    FirstIndex overflow;
    for (const Index k : lanes.share(pattern.entries(row))) {
      if (line == 0) triangle.columns[k + shift] = a.columns[k];
      const double* const from = a.block(k) + line * n;
      for (int j = 0; j < n; ++j) {
        const Real value = static_cast<Real>(inverses ? times_inverse(from, a.columns[k], j) : from[j]);
        triangle.block(k + shift)[line * n + j] = value;
        if (!is_finite(value)) overflow.index = row * n + line;
      }
    }
    return overflow;
  }

 private:
  CAIRN_KERNEL double times_inverse(const double* line, Index column, int j) const {
    const int n = a.shape.height;
    const double* const inverse = inverses + static_cast<Count>(column) * n * n;
    double sum = 0;
    for (int m = 0; m < n; ++m) sum += line[m] * inverse[m * n + j];
    return sum;
  }
};

// For each scalar row.
template <class Real>
struct StoreInverses {
  using Total = FirstIndex;
  const double* from;
  int size;
  double scale;
  Real* to;

  CAIRN_KERNEL FirstIndex operator()(Index row) const {
    FirstIndex overflow;
    for (Count k = static_cast<Count>(row) * size, end = k + size; k < end; ++k) {
      to[k] = static_cast<Real>(from[k] / scale);
      if (!is_finite(to[k])) overflow.index = row;
    }
    return overflow;
  }
};

}  // namespace cairn
