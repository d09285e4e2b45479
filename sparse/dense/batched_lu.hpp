// Many small matrices of any sizes, each factored as P S A = L U with row exchanges P, after powers of two S have
// brought its rows to one size. A group of lanes takes each matrix.
//
// A solve that went row by row would wait for memory once a row. So L and U are cut into strips of columns, each of
// which is multiplied by the inverse of its own diagonal tile: a strip is then one product, with no order within it.
// Strips end at their last nonzero, so a banded matrix costs only its band.
#pragma once

#include <vector>

#include "device/array.hpp"
#include "sparse/dense/batched_strip_kernels.hpp"

namespace cairn {

// Square matrices, each stored column by column. Their vectors lie one after the other.
struct DenseBatch {
  static constexpr Index most_rows = 8192;  // of one matrix

  // Matrix m has the rows from row_bounds[m] up to row_bounds[m + 1], and starts as zeros.
  DenseBatch(Context& context, std::vector<Index> row_bounds);

  Index count() const { return static_cast<Index>(host_bounds.size()) - 1; }
  DenseBatchView view() const { return {bounds, starts, values}; }

  std::vector<Index> host_bounds;
  Index largest = 0;
  Array<Index> bounds;
  Array<Count> starts;
  Array<double> values;
};

class BatchedLu {
 public:
  BatchedLu() = default;
  // Overwrites the matrices, and does not keep them.
  BatchedLu(Context& context, const DenseBatch& matrices);

  // The first matrix that is singular to working precision. If there is one, there are no solves.
  FirstIndex singular() const { return singular_; }

  // For all matrices in one launch. The two vectors may be the same.
  void solve(Context& context, const double* b, double* x) const;

  // That a solve reads of the factors.
  std::size_t bytes() const { return values_.bytes(); }

 private:
  void cut_into_strips(Context& context, const DenseBatch& factors);

  Index count_ = 0;
  int lanes_ = 0;
  FirstIndex singular_;
  Array<Index> bounds_, sources_, strip_bounds_, strip_places_;
  Array<BandStrip> strips_;
  Array<double> scales_, values_, work_;
};

}  // namespace cairn
