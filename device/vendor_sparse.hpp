// cuSPARSE or rocSPARSE, on compact CSR with ascending columns.
#pragma once

#include <functional>

#include "device/array.hpp"

namespace cairn {

struct VendorCsr {
  Index rows = 0, columns = 0;
  Array<Index> offsets;
  Array<Index> indices;
  Array<double> values;

  Index nonzeros() const { return static_cast<Index>(indices.size()); }
};

// Distinct entries in any order.
struct VendorCoo {
  Index rows = 0, columns = 0;
  Array<Index> row_indices, column_indices;
  Array<double> values;
};

class VendorSparse {
 public:
  // y = A x + beta y. It keeps the matrix alive and sees later changes to its values.
  using Product = std::function<void(const double* x, double beta, double* y)>;

  virtual ~VendorSparse() = default;
  Product prepare_product(Context& context, const VendorCsr& a);
  VendorCsr multiply(Context& context, const VendorCsr& a, const VendorCsr& b);
  // The library's COO sort and its conversion to CSR. They work in place, so on copies of the indices.
  VendorCsr compress(Context& context, const VendorCoo& a);

 private:
  // The libraries reject null arrays, so these see only matrices with entries.
  virtual Product prepare_nonempty(Context& context, const VendorCsr& a) = 0;
  // `product` comes with its dimensions, zero offsets and no entries.
  virtual void multiply_nonempty(Context& context, const VendorCsr& a, const VendorCsr& b, VendorCsr& product) = 0;
  // Sorts `rows`, the indices of `a` and `sources` alike, by row and column, and fills in the offsets of `a`.
  virtual void compress_nonempty(Context& context, Index* rows, Index* sources, const VendorCsr& a) = 0;
};

}  // namespace cairn
