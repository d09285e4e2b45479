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

VendorCsr VendorSparse::compress(Context& context, const VendorCoo& a) {
  const auto count = static_cast<Index>(a.values.size());
  VendorCsr csr{
      a.rows, a.columns, zeros<Index>(context, a.rows + 1), clone(context, a.column_indices), {context, count}};
  if (count == 0) return csr;
  const Array<Index> sources(context, count);
  launch(context, count, StartPermutation{sources});
  compress_nonempty(context, clone(context, a.row_indices), sources, csr);
  launch(context, count, PermuteValues{a.values, sources, csr.values});
  return csr;
}

}  // namespace cairn
