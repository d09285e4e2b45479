// The wells of a reservoir, eliminated from its system:
//
//   | A  C^T | | x   |   | r   |         (A - C^T D^-1 B) x = r - C^T D^-1 r_w
//   | B  D   | | x_w | = | r_w |    so   x_w = D^-1 (r_w - B x)
//
// Each well belongs to one rank, and may touch the cells of any. Every call is collective.
#pragma once

#include "reservoir/perforated_cells.hpp"
#include "reservoir/well_input.hpp"
#include "sparse/dense/batched_lu.hpp"
#include "sparse/product/block_product.hpp"

namespace cairn {

class Wells {
 public:
  Wells(Context& context, const WellsInput& input);

  // For the same blocks in the same order. After a failure the former values still hold.
  void set_values(const double* b, const double* c, const double* d, Memory memory);

  // The lengths of this rank's parts of x and of x_w.
  Index cell_rows() const { return list_.cells().local_size() * b_.shape.width; }
  Index well_rows() const { return b_.rows * b_.shape.height; }
  // That an apply reads of the matrices.
  std::size_t bytes() const { return b_.bytes() + c_.bytes() + lu_.bytes(); }

  // Each takes at most five launches for all wells, allocates nothing and, on one rank, does not wait.
  // y -= C^T D^-1 B x.
  void apply(const double* x, double* y) const;
  // r -= C^T D^-1 r_w.
  void eliminate(const double* r_w, double* r) const;
  // x_w = D^-1 (r_w - B x).
  void recover(const double* r_w, const double* x, double* x_w) const;

 private:
  Context& context_;
  WellList list_;
  PerforatedCells cells_;
  BlockCsr b_, c_, d_;  // d_ has no values
  BlockColumns columns_of_c_;
  BatchedLu lu_;
  Array<double> segment_values_;
};

}  // namespace cairn
