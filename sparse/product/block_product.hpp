// The products of a block matrix, and of its transpose, with a vector. Columns may repeat and come in any order.
#pragma once

#include "sparse/block_csr.hpp"

namespace cairn {

// y = alpha A x + beta y. With beta = 0, y is not read.
void multiply(Context& context, const BlockCsr& a, const double* x, double* y, double alpha = 1, double beta = 0);

// The places of a matrix's blocks, column by column, so that each sum of the transposed product has one owner and one
// order. It holds no values, and serves every matrix with that pattern.
class BlockColumns {
 public:
  BlockColumns() = default;
  BlockColumns(Context& context, const BlockCsr& pattern);

  // y = alpha A^T x + beta y.
  void multiply_transposed(Context& context, const BlockCsr& a, const double* x, double* y, double alpha = 1,
                           double beta = 0) const;

 private:
  Array<Index> offsets_, entries_;
  Array<Index> rows_;  // of each entry, in the matrix's own order
};

}  // namespace cairn
