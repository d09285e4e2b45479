// The steps before, between and after the triangular solves.
#pragma once

#include "device/task_graph.hpp"
#include "sparse/ldlt/pattern.hpp"

namespace cairn::ldlt {

// b = P x. It also resets the counters of both solves, which saves a launch.
struct Permute {
  Index size;
  const Index* order;
  const double* x;
  double* b;
  Index counter_count;
  const Index* first_values;
  TaskCounter* counters;

  CAIRN_KERNEL void operator()(Index k) const {
    if (k < size) b[k] = x[order[k]];
    if (k < counter_count) counters[k].value = first_values[k];
  }
};

struct DivideByPivots {
  const double* pivots;
  double* y;

  CAIRN_KERNEL void operator()(Index column) const { y[column] /= pivots[column]; }
};

// y = scale P^T x, or that added to y.
struct PermuteBack {
  const Index* columns;
  const double* x;
  double scale;
  bool add;
  double* y;

  CAIRN_KERNEL void operator()(Index row) const {
    if (const Index column = columns[row]; column != none) {
      y[row] = add ? y[row] + scale * x[column] : scale * x[column];
    } else if (!add) {
      y[row] = 0;
    }
  }
};

}  // namespace cairn::ldlt
