#include "device/vendor_sparse.hpp"

#include "device/launch.hpp"
#include "device/vendor_sparse_kernels.hpp"

namespace cairn {

VendorSparse::Product VendorSparse::prepare_product(Context& context, const VendorCsr& a) {
  if (a.nonzeros() > 0) return prepare_nonempty(context, a);
  return [&context, rows = a.rows](const double* /*x*/, double beta, double* y) {
    launch(context, rows, EmptyProduct{beta, y});
  };
}

VendorCsr VendorSparse::multiply(Context& context, const VendorCsr& a, const VendorCsr& b) {
  VendorCsr product{a.rows, b.columns, zeros<Index>(context, a.rows + 1), {}, {}};
  if (a.nonzeros() > 0 && b.nonzeros() > 0) multiply_nonempty(context, a, b, product);
  return product;
}

}  // namespace cairn
