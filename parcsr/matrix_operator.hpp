// y = A x straight from the stored double-precision CSR, by Cairn's kernel or the vendor's.
#pragma once

#include "device/vendor_sparse.hpp"
#include "parcsr/halo.hpp"
#include "parcsr/operations_kernels.hpp"
#include "parcsr/operator.hpp"
#include "parcsr/par_csr.hpp"
#include "utilities/options/kernels.hpp"

namespace cairn {

class MatrixOperator : public Operator {
 public:
  MatrixOperator(Context& context, const ParCsr& matrix, Provider provider);

  void apply(const double* x, double* y) override;
  void apply_and_dot(const double* x, double* y, double* dot) override;
  bool recordable() const override { return !vendor_diag_; }

 private:
  MultiplyVector kernel(const double* x, double* y) const;
  Phase phase() const;

  ParCsr matrix_;
  Halo halo_;
  Array<double> ghosts_;
  Shape shape_;
  VendorSparse::Product vendor_diag_, vendor_offd_;
};

}  // namespace cairn
