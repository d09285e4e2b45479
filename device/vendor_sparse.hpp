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
};

class VendorSparse {
 public:
  // y = A x + beta y. It keeps the matrix alive and sees later changes to its values.
  using Product = std::function<void(const double* x, double beta, double* y)>;

  virtual ~VendorSparse() = default;
  virtual Product prepare_product(Context& context, const VendorCsr& a) = 0;
  virtual VendorCsr multiply(Context& context, const VendorCsr& a, const VendorCsr& b) = 0;
};

}  // namespace cairn
