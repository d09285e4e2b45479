// y = A x for a caller who multiplies again and again. What follows from the pattern alone, such as the halo, is kept
// for as long as that stays the same. No entry of A is kept.
#pragma once

#include <memory>

#include "parcsr/operators/matrix_operator.hpp"

namespace cairn {

class RepeatedProduct {
 public:
  // Collective.
  void multiply(Context& context, const ParCsr& a, const double* x, double* y);

 private:
  std::shared_ptr<MatrixOperator> operator_;
  Array<Index>::Identity offsets_;
};

}  // namespace cairn
