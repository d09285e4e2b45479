#include "parcsr/operators/repeated_product.hpp"

namespace cairn {

void RepeatedProduct::multiply(Context& context, const ParCsr& a, const double* x, double* y) {
  // It is dropped if this fails.
  std::shared_ptr<MatrixOperator> product = std::move(operator_);
  if (context.ranks().any(!product || !offsets_.is(a.diag.starts))) {
    product = std::make_shared<MatrixOperator>(context, a, Provider::cairn);
  }
  product->point_at(a);
  product->apply(x, y);
  product->point_at({});
  offsets_ = Array<Index>::Identity(a.diag.starts);
  operator_ = std::move(product);
}

}  // namespace cairn
