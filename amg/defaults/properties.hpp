// What the defaults are chosen from. It is the same on all ranks. Means and shares leave out the inert rows.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

// Of |sum| / magnitude, over the rows of a matrix and of its transpose.
struct SumDefects {
  double of_rows = 0, of_columns = 0;

  CAIRN_ANYWHERE void merge(const SumDefects& other) {
    of_rows += other.of_rows;
    of_columns += other.of_columns;
  }
};

// For an elastic body, the surface nodes of a cube with as many nodes over its own: about 1 for a block, and less for
// plates and beams.
struct Compactness {
  double of_shape = 0;
  double with_interfaces = 0;  // between materials, so a composite has little
};

struct MatrixProperties {
  bool symmetric = true;
  GlobalIndex rows = 0;
  // The mean part of a row's off-diagonal magnitude that has the diagonal's sign: 0 for an M-matrix.
  double positive_share = 0;
  double largest_diagonal = 0, smallest_diagonal = 0;
  // The largest sum of |a_ij| / |a_ii| in a row, and the share of the rows in which that is 16 or more.
  double imbalance = 0, small_diagonal_share = 0;
  // The standard deviation of log2 |a_ii|.
  double spread = 0;
  // The mean part of a row's magnitude by which its sum has the sign opposite to the diagonal's.
  double deficit = 0;
  bool mixed_signs = false;  // of the diagonal
  bool closed = false;       // every row that has neighbours sums to zero
  bool positive_diagonal = false;
  // Hubs are rows of many times the mean length.
  Count hubs = 0;
  double hubs_share_of_entries = 0;

  // The survey leaves the rest to study_finest().
  SumDefects sum_defects = {};   // means
  bool has_constraints = false;  // rows without a diagonal
  bool rows_scaled = false;
  double span_of_row_weights = 1;  // the largest over the smallest
  int node_size = 1;               // see find_node_size()
  Compactness compactness = {};    // 0 if it was not measured
  double scatter = 0;              // as measure_scatter() has it, where it could matter
  bool on_gpus = false;

  // All else describes the stand-in that the hierarchy is built for.
  bool is_callers_and_symmetric() const { return symmetric && !has_constraints && !rows_scaled; }
};

}  // namespace cairn
