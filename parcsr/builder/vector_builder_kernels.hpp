#pragma once

#include "parcsr/builder/runs_kernels.hpp"

namespace cairn::building {

// One rank's part of a vector, with the caller's numbers for rows.
struct StoredVector {
  double* values;
  GlobalRange own;

  CAIRN_KERNEL double* find(GlobalIndex row, Index /*column*/ = 0) const { return values + (row - own.first); }
};

// For rows that are distinct. It skips those of other ranks.
struct ScatterEntries {
  RunsView runs;
  const double* values;
  bool adds;
  StoredVector vector;

  CAIRN_KERNEL void operator()(Index k) const {
    const GlobalIndex row = runs.row(k);
    if (vector.own.holds(row)) *vector.find(row) = adds ? *vector.find(row) + values[k] : values[k];
  }
};

struct GatherEntries {
  RunsView runs;
  StoredVector vector;
  double* values;

  CAIRN_KERNEL void operator()(Index k) const { values[k] = *vector.find(runs.row(k)); }
};

}  // namespace cairn::building
