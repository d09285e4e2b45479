// The coarsest level's inverse, by Gauss-Jordan elimination on the matrix scaled to a unit diagonal.
#pragma once

#include "parcsr/columns.hpp"
#include "sparse/csr.hpp"

namespace cairn {

// Writes the rows into a zeroed array with `size` columns.
struct SpreadRows {
  using Widths = Lanes<32>;
  CsrView a;
  Index size;
  double* rows;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    for (const Index k : lanes.share(a.entries(row))) rows[row * size + a.columns[k]] = a.values[k];
  }
};

// The matrix whose inverse is wanted is scale * matrix.
struct UnitScaling {
  const double* matrix;
  Index size;
  double scale;

  CAIRN_KERNEL double at(Index i, Index j) const { return scale * matrix[i * size + j]; }
  CAIRN_KERNEL double unit(Index i) const { return at(i, i) == 0 ? 1 : 1 / sqrt(fabs(at(i, i))); }
};

// A pivot is the energy v^T A v of a vector v that the rows before it solve for. It vanishes if it is only the rounding
// of that sum, and is then replaced by v^T D v. That inverts A + c e e^T in the place of a singular A, which solves
// every consistent system and keeps a symmetric matrix symmetric.
struct PivotRule {
  static constexpr double vanishing = 1e-11, vanishing_for_each_point = 1e-14;
  static constexpr double threshold = 0.01;

  // In a scaled matrix, a pivot of this size needs no search.
  CAIRN_KERNEL static bool is_safe(double pivot) { return fabs(pivot) >= threshold; }
  CAIRN_KERNEL static bool gives_way(double pivot, double largest_candidate) {
    return largest_candidate >= vanishing && fabs(pivot) < threshold * largest_candidate;
  }
  // `points` is v^T D v.
  CAIRN_KERNEL static double usable(double pivot, double points, double diagonal) {
    if (fabs(pivot) >= larger(vanishing, vanishing_for_each_point * points)) return pivot;
    return diagonal < 0 ? -points : points;
  }
};

// One group inverts the whole matrix in its scratch.
struct InvertDense : UnitScaling {
  using Widths = Lanes<1024>;
  static constexpr bool uses_scratch = true;
  double* inverse;

  CAIRN_ANYWHERE static std::size_t scratch_bytes(Index size) { return (Count{size} + 4) * size * sizeof(double); }

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index /*item*/) const {
    auto* const work = reinterpret_cast<double*>(lanes.scratch());
    double* const units = work + size * size;
    double* const pivot_row = units + size;
    double* const pivot_column = pivot_row + size;
    auto* const sources = reinterpret_cast<Index*>(pivot_column + size);  // the row of the matrix in each place

    for (const Index i : lanes.share({0, size})) {
      units[i] = unit(i);
      sources[i] = i;
    }
    lanes.sync();
    for_each_element(lanes, [&](Index i, Index j) { work[i * size + j] = units[i] * at(i, j) * units[j]; });
    lanes.sync();

    for (const Index k : Range{0, size}) {
      exchange_rows(lanes, work, sources, k);
      const double pivot = usable_pivot(lanes, work, k);
      lanes.sync();
      for (const Index j : lanes.share({0, size})) {
        pivot_row[j] = (j == k ? 1 : work[k * size + j]) / pivot;
        pivot_column[j] = j == k ? 0 : work[j * size + k];
        work[j * size + k] = 0;
        work[k * size + j] = pivot_row[j];
      }
      lanes.sync();
      subtract_product(lanes, work, pivot_column, pivot_row);
      lanes.sync();
    }

    for_each_element(lanes, [&](Index i, Index j) {
      inverse[i * size + sources[j]] = units[i] * work[i * size + j] * units[sources[j]];
    });
  }

 private:
  template <class Group>
  CAIRN_KERNEL void subtract_product(Group lanes, double* work, const double* column, const double* row) const {
    const int across = smaller(lanes.size(), 32);
    const Index count = size;
    for (const Index i : Range{lanes.rank() / across, count, lanes.size() / across}) {
      const double factor = column[i];
      if (factor == 0) continue;
      double* const line = work + i * count;
      for (Index j = lanes.rank() % across; j < count; j += across) line[j] -= factor * row[j];
    }
  }

  template <class Group>
  CAIRN_KERNEL double usable_pivot(Group lanes, const double* work, Index k) const {
    const double pivot = work[k * size + k];
    if (PivotRule::is_safe(pivot)) return pivot;
    double points = 0;
    for (const Index i : lanes.share({0, k})) points += fabs(work[i * size + k] * work[k * size + i]);
    return PivotRule::usable(pivot, 1 + lanes.sum(points), matrix[k * size + k]);
  }

  template <class Group, class Visit>
  CAIRN_KERNEL void for_each_element(Group lanes, const Visit& visit) const {
    const int across = smaller(lanes.size(), 32);
    for (const Index i : Range{lanes.rank() / across, size, lanes.size() / across}) {
      for (const Index j : Range{lanes.rank() % across, size, across}) visit(i, j);
    }
  }

  template <class Group>
  CAIRN_KERNEL void exchange_rows(Group lanes, double* work, Index* sources, Index k) const {
    if (PivotRule::is_safe(work[k * size + k])) return;
    double largest = 0;
    for (const Index i : lanes.share({k, size})) largest = larger(largest, fabs(work[i * size + k]));
    largest = lanes.max(largest);
    Index best = size;
    for (const Index i : lanes.share({k, size})) best = fabs(work[i * size + k]) == largest ? smaller(best, i) : best;
    best = lanes.min(best);
    if (best == size || !PivotRule::gives_way(work[k * size + k], largest)) return;
    lanes.sync();
    for (const Index j : lanes.share({0, size})) {
      const double element = work[k * size + j];
      work[k * size + j] = work[best * size + j];
      work[best * size + j] = element;
    }
    if (lanes.leader()) {
      const Index source = sources[k];
      sources[k] = sources[best];
      sources[best] = source;
    }
    lanes.sync();
  }
};

template <class Real>
struct ApplyDense {
  using Widths = Lanes<32>;
  const double* inverse;
  Index size;
  const Real* b;
  Real* x;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    double sum = 0;
    for (const Index j : lanes.share({0, size})) sum += inverse[row * size + j] * b[j];
    sum = lanes.sum(sum);
    if (lanes.leader()) x[row] = static_cast<Real>(sum);
  }
};

template <class Real>
struct ApplyDense<Batch<Real>> {
  using Widths = Lanes<32>;
  const double* inverse;
  Index size;
  const Batch<Real>* b;
  Batch<Real>* x;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    Batch<double> sum;
    for (const Index j : lanes.share({0, size})) {
      sum = Batch<double>::of([&](int k) { return sum[k] + inverse[row * size + j] * b[j][k]; });
    }
    sum = lanes.sum(sum);
    if (lanes.leader()) x[row] = Batch<Real>::of([&](int k) { return sum[k]; });
  }
};

}  // namespace cairn
