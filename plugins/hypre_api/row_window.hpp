// Consecutive rows of a matrix, copied to the host. The window doubles while the reader walks on, so that a walk over
// all rows takes few calls, and a look at one row copies no other.
#pragma once

#include <vector>

#include "plugins/hypre_api/layout.hpp"

namespace cairn::hypre_api {

// Its columns ascend, and count from 0.
struct Row {
  HYPRE_Int length;
  HYPRE_BigInt* columns;
  double* values;
};

class RowWindow {
 public:
  // `row` counts from this rank's first. The result lasts until the next call.
  Row read(cairn_matrix_builder* builder, const Layout& rows, Index row);
  void forget() { offsets_.clear(); }

 private:
  Index size() const { return offsets_.empty() ? 0 : static_cast<Index>(offsets_.size() - 1); }

  Index first_ = 0;
  std::vector<HYPRE_Int> offsets_;
  std::vector<HYPRE_BigInt> columns_;
  std::vector<double> values_;
};

}  // namespace cairn::hypre_api
