// LU with partial pivoting for a batch of dense matrices.
#pragma once

#include "device/numbers.hpp"
#include "sparse/swap.hpp"

namespace cairn {

struct DenseView {
  Index size;
  double* values;

  CAIRN_KERNEL double& operator()(Index i, Index j) const { return values[j * size + i]; }
};

struct DenseBatchView {
  const Index* bounds;
  const Count* starts;
  double* values;

  CAIRN_KERNEL DenseView operator[](Index m) const { return {bounds[m + 1] - bounds[m], values + starts[m]}; }
};

// In place. Finds the first singular matrix.
struct FactorDense {
  using Widths = Lanes<32, 256>;
  using Total = FirstIndex;
  // A pivot so far below the largest number that its column began with is rounding error.
  static constexpr double vanishing = 1e-13;

  DenseBatchView batch;
  // Each has a number for each row, and `lists` two.
  double* scales;
  Index* sources;  // the row of the matrix in each place
  double* column_sizes;
  Index* lists;

  template <class Group>
  CAIRN_KERNEL FirstIndex operator()(Group lanes, Index m) const {
    const DenseView a = batch[m];
    const Index first = batch.bounds[m];
    Index* const rows = lists + 2 * static_cast<Count>(first);
    Index* const columns = rows + a.size;
    equilibrate(lanes, a, first);
    for (const Index k : Range{0, a.size}) {
      Pivot pivot;
      for (const Index i : lanes.share({k, a.size})) pivot.merge({a(i, k), i});
      pivot = lanes.sum(pivot);
      if (!is_finite(pivot.value) || fabs(pivot.value) <= vanishing * column_sizes[first + k]) return {m};
      if (pivot.row != k) exchange_rows(lanes, a, sources + first, k, pivot.row);

      // Most of a well's matrix stays zero, so only the rows and columns that meet the pivot's are touched.
      const Index row_count = list_nonzeros(lanes, {k + 1, a.size}, &a(0, k), 1, rows);
      const Index column_count = list_nonzeros(lanes, {k + 1, a.size}, &a(k, 0), a.size, columns);
      lanes.sync();
      for (const Index r : lanes.share({0, row_count})) a(rows[r], k) /= pivot.value;
      lanes.sync();
      const int across = smaller(lanes.size(), 16);
      for (const Index c : Range{lanes.rank() / across, column_count, lanes.size() / across}) {
        const double factor = a(k, columns[c]);
        for (const Index r : Range{lanes.rank() % across, row_count, across}) {
          a(rows[r], columns[c]) -= a(rows[r], k) * factor;
        }
      }
      lanes.sync();
    }
    return {};
  }

 private:
  // The first of the largest.
  struct Pivot {
    double value = 0;
    Index row = FirstIndex::none;

    CAIRN_ANYWHERE void merge(const Pivot& other) {
      if (fabs(other.value) > fabs(value) || (fabs(other.value) == fabs(value) && other.row < row)) *this = other;
    }
  };

  template <class Group>
  CAIRN_KERNEL void equilibrate(Group lanes, const DenseView& a, Index first) const {
    for (const Index i : lanes.share({0, a.size})) {
      double largest = 0;
      for (const Index j : Range{0, a.size}) largest = larger(largest, fabs(a(i, j)));
      const double scale = power_of_two(-exponent_of(largest));
      for (const Index j : Range{0, a.size}) {
        if (a(i, j) != 0) a(i, j) *= scale;
      }
      scales[first + i] = scale;
      sources[first + i] = i;
    }
    lanes.sync();
    for (const Index j : lanes.share({0, a.size})) {
      double largest = 0;
      for (const Index i : Range{0, a.size}) largest = larger(largest, fabs(a(i, j)));
      column_sizes[first + j] = largest;
    }
    lanes.sync();
  }

  template <class Group>
  CAIRN_KERNEL static void exchange_rows(Group lanes, const DenseView& a, Index* order, Index one, Index other) {
    lanes.sync();
    for (const Index j : lanes.share({0, a.size})) swap_values(a(one, j), a(other, j));
    if (lanes.leader()) swap_values(order[one], order[other]);
    lanes.sync();
  }

  template <class Group>
  CAIRN_KERNEL static Index list_nonzeros(Group lanes, Range places, const double* line, Index stride, Index* list) {
    Index count = 0;
    for (Index first = places.first; first < places.last; first += lanes.size()) {
      const Index place = first + lanes.rank();
      const bool nonzero = place < places.last && line[place * stride] != 0;
      const Tally tally = lanes.count_before(nonzero);
      if (nonzero) list[count + tally.before] = place;
      count += tally.total;
    }
    return count;
  }
};

}  // namespace cairn
