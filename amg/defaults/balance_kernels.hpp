// Weights w that undo a scaling of the rows. A row's outflow is w_i times the sum of |a_ij|, and its inflow the sum of
// w_j |a_ji|, both over the neighbours j that are not inert. The two are equal where W A is symmetric, and nearly so
// under a wind. The transpose of P is a good restriction as long as their ratio changes slowly from point to point.
#pragma once

#include "amg/setup/grid_kernels.hpp"

namespace cairn {

// A row's magnitude, or 0 if it is inert.
struct SizeRows {
  RowFactsView facts;
  double* sizes;

  CAIRN_KERNEL void operator()(Index row) const { sizes[row] = facts[row].is_inert() ? 0 : facts.magnitudes[row]; }
};

// Finds the outflows for w = 1, and flags and counts the rows that are far larger or smaller than their neighbours.
struct CompareSizes {
  using Widths = Lanes<1, 4, 32>;
  using Total = Count;
  static constexpr double octaves_apart = 2.5;
  CsrView a;
  const double* sizes;
  double* outflows;
  Index* stands_out;

  template <class Group>
  CAIRN_KERNEL Count operator()(Group lanes, Index row) const {
    double outflow = 0, octaves = 0;
    const double own = sizes[row];
    for_each_entry(lanes, a, row, [&](Index column, double value) {
      const double other = sizes[column];
      if (column == row || own == 0 || other == 0) return;
      outflow += fabs(value);
      octaves += fabs(value) * (exponent_of(other) - exponent_of(own));
    });
    outflow = lanes.sum(outflow);
    octaves = lanes.sum(octaves);
    if (!lanes.leader()) return 0;
    outflows[row] = outflow;
    return stands_out[row] = fabs(octaves) > octaves_apart * outflow ? 1 : 0;
  }
};

// Unless it `equilibrates`, w = 1. An inert row's weight is 0 for the time being.
struct StartWeights {
  const double* sizes;
  bool equilibrates;
  double typical_size;
  double* weights;

  CAIRN_KERNEL void operator()(Index row) const {
    weights[row] = sizes[row] == 0 ? 0 : (equilibrates ? typical_size / sizes[row] : 1);
  }
};

// Goes half of the way, in logarithms, to the weight that balances each row. The total is the octaves by which the rows
// that stand out were off; one that is dominant may lie anywhere between its outflow and its diagonal.
struct BalanceRows {
  using Widths = CompareSizes::Widths;
  using Total = Count;
  CsrView transposed;
  const double *diagonals, *outflows;
  const Index* stands_out;
  const double* weights;
  double* next;

  template <class Group>
  CAIRN_KERNEL Count operator()(Group lanes, Index row) const {
    double inflow = 0;
    for_each_entry(lanes, transposed, row,
                   [&](Index column, double value) { inflow += column == row ? 0 : weights[column] * fabs(value); });
    inflow = lanes.sum(inflow);
    if (!lanes.leader()) return 0;
    const double weight = weights[row], outflow = weight * outflows[row];
    if (inflow == 0 || outflow == 0) {
      next[row] = weight;
      return 0;
    }
    next[row] = weight * sqrt(inflow / outflow);
    const double excess = larger(inflow / larger(outflow, weight * fabs(diagonals[row])),
                                 smaller(outflow, weight * fabs(diagonals[row])) / inflow);
    return stands_out[row] != 0 && excess > 2 ? exponent_of(excess) : 0;
  }
};

struct WeightRange {
  Largest<double> weight, inverse, size;

  CAIRN_ANYWHERE void merge(const WeightRange& other) {
    weight.merge(other.weight);
    inverse.merge(other.inverse);
    size.merge(other.size);
  }
};

// Over the rows that are not inert; the size is that of a weighted row.
struct MeasureWeights {
  using Total = WeightRange;
  const double *weights, *sizes;

  CAIRN_KERNEL WeightRange operator()(Index row) const {
    if (sizes[row] == 0) return {};
    const double weight = weights[row];
    if (!(weight > 0) || !is_finite(weight)) return {{HUGE_VAL}, {HUGE_VAL}, {}};
    return {{weight}, {1 / weight}, {weight * sizes[row]}};
  }
};

// Brings the weights to 1 at most, gives inert rows theirs, and writes W A.
struct ScaleRows {
  using Widths = CompareSizes::Widths;
  CsrView a;
  const double *magnitudes, *found;
  double largest_weight, largest_size;
  double *weights, *values;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const double weight =
        smaller(1.0, (found[row] == 0 ? largest_size / magnitudes[row] : found[row]) / largest_weight);
    for (const Index k : lanes.share(a.entries(row))) values[k] = weight * a.values[k];
    if (lanes.leader()) weights[row] = weight;
  }
};

}  // namespace cairn
