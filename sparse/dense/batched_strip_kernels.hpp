// Cuts a batch's LU factors into strips of columns, and solves with those.
#pragma once

#include "sparse/dense/batched_lu_kernels.hpp"

namespace cairn {

// Some columns of L or of U, with the diagonal tile T and the rest R. It is stored as T^-1 and -R T^-1.
struct BandStrip {
  static constexpr Index most_columns = 32;
  Index matrix;
  bool lower;
  Range columns, rows;

  CAIRN_KERNEL bool in_tile(Index row) const { return columns.first <= row && row < columns.last; }
};

struct StripsView {
  const BandStrip* strips;
  const Index* places;  // in rows of BandStrip::most_columns numbers
  double* values;

  // Column by column.
  CAIRN_KERNEL double* values_of(Index strip) const { return values + Count{places[strip]} * BandStrip::most_columns; }
};

struct MeasureStrip {
  using Widths = Lanes<32>;
  DenseBatchView factors;
  BandStrip* strips;
  Index* heights;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index s) const {
    const DenseView lu = factors[strips[s].matrix];
    const Range columns = strips[s].columns;
    const Range rest = strips[s].lower ? Range{columns.last, lu.size} : Range{0, columns.first};
    Range rows = columns;
    for (const Index j : columns) {
      for (const Index i : lanes.share(rest)) {
        if (lu(i, j) != 0) rows = {smaller(rows.first, i), larger(rows.last, i + 1)};
      }
    }
    rows = {lanes.min(rows.first), lanes.max(rows.last)};
    if (!lanes.leader()) return;
    strips[s].rows = rows;
    heights[s] = rows.size();
  }
};

// Each row z solves z T = e_i within the tile, and z T = -R_i outside it.
struct FillStrip {
  using Widths = Lanes<32>;
  DenseBatchView factors;
  StripsView out;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index s) const {
    const BandStrip strip = out.strips[s];
    const DenseView lu = factors[strip.matrix];
    const Index first = strip.columns.first;
    const int width = strip.columns.size();
    for (const Index i : lanes.share(strip.rows)) {
      double z[BandStrip::most_columns];
      for (int step = 0; step < width; ++step) {
        const int j = strip.lower ? width - 1 - step : step;
        double value = strip.in_tile(i) ? (i == first + j ? 1 : 0) : -lu(i, first + j);
        for (const int m : strip.lower ? Range{j + 1, width} : Range{0, j}) value -= z[m] * lu(first + m, first + j);
        z[j] = strip.lower ? value : value / lu(first + j, first + j);
        out.values_of(s)[j * strip.rows.size() + (i - strip.rows.first)] = z[j];
      }
    }
  }
};

// A matrix's strips are those of L from the left, and then those of U from the right.
struct SolveByStrips {
  using Widths = Lanes<32, 128>;
  const Index* bounds;
  const double* scales;
  const Index *sources, *strip_bounds;
  StripsView factors;
  double* work;  // two numbers for each row
  const double* b;
  double* x;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index m) const {
    const Index first = bounds[m];
    const Index size = bounds[m + 1] - first;
    double* const given = work + 2 * static_cast<Count>(first);
    double* const halfway = given + size;
    for (const Index i : lanes.share({0, size})) {
      const Index source = first + sources[first + i];
      given[i] = scales[source] * b[source];
    }
    for (const Index s : Range{strip_bounds[m], strip_bounds[m + 1]}) {
      const BandStrip strip = factors.strips[s];
      const double* const values = factors.values_of(s);
      double* const right_side = strip.lower ? given : halfway;
      double* const solution = strip.lower ? halfway : x + first;
      lanes.sync();
      for (const Index i : lanes.share(strip.rows)) {
        const double former = strip.in_tile(i) ? 0 : right_side[i];
        (strip.in_tile(i) ? solution : right_side)[i] =
            former + dot(strip, values + (i - strip.rows.first), right_side);
      }
    }
  }

 private:
  CAIRN_KERNEL static double dot(const BandStrip& strip, const double* row, const double* vector) {
    const double* const part = vector + strip.columns.first;
    const Index height = strip.rows.size();
    double sum = 0;
    if (strip.columns.size() == BandStrip::most_columns) {  // unrolled, so that the loads go out together
      CAIRN_UNROLL
      for (int j = 0; j < BandStrip::most_columns; ++j) sum += row[j * height] * part[j];
    } else {
      for (int j = 0; j < strip.columns.size(); ++j) sum += row[j * height] * part[j];
    }
    return sum;
  }
};

}  // namespace cairn
