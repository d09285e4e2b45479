#include "parcsr/matrix_operator.hpp"

#include "sparse/product.hpp"

namespace cairn {

MatrixOperator::MatrixOperator(Context& context, const ParCsr& matrix, Provider provider)
    : Operator(context, matrix.diag.rows),
      matrix_(matrix),
      halo_(context, matrix.columns, matrix.column_map),
      ghosts_(context, halo_.ghosts()),
      shape_{larger(2, lanes_for(matrix.diag.mean_length(), 5).lanes)} {
  if (provider != Provider::vendor) return;
  VendorSparse& vendor = context.runtime().vendor_sparse();
  vendor_diag_ = vendor.prepare_product(context, vendor_form(context, matrix.diag));
  if (matrix.has_ghosts()) vendor_offd_ = vendor.prepare_product(context, vendor_form(context, matrix.offd));
}

MultiplyVector MatrixOperator::kernel(const double* x, double* y) const {
  return {matrix_.diag.view(), matrix_.offd.view(), x, ghosts_, y};
}

Phase MatrixOperator::phase() const {
  const double entries = static_cast<double>(matrix_.diag.nonzeros) + matrix_.offd.nonzeros;
  constexpr double entry_bytes = sizeof(Index) + sizeof(double);
  return {context().timers(), "spmv", 0, entry_bytes * (entries + rows()) + 8.0 * halo_.joined_size()};
}

void MatrixOperator::apply(const double* x, double* y) {
  const Phase timed = phase();
  halo_.gather(context(), x, ghosts_.data());
  if (!vendor_diag_) return launch(context(), rows(), kernel(x, y), shape_);
  vendor_diag_(x, 0, y);
  if (vendor_offd_) vendor_offd_(ghosts_, 1, y);
}

void MatrixOperator::apply_and_dot(const double* x, double* y, double* dot) {
  if (vendor_diag_) return Operator::apply_and_dot(x, y, dot);
  const Phase timed = phase();
  halo_.gather(context(), x, ghosts_.data());
  reduce_into(context(), rows(), MultiplyAndDot{kernel(x, y)}, dot, shape_);
}

}  // namespace cairn
