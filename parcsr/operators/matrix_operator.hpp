// y = A x straight from the stored double-precision CSR, by Cairn's kernel or the vendor's.
#pragma once

#include <optional>

#include "device/vendor_sparse.hpp"
#include "options/kernels.hpp"
#include "parcsr/exchange/overlap.hpp"
#include "parcsr/operators/operator.hpp"
#include "parcsr/par_csr.hpp"
#include "parcsr/products/operations_kernels.hpp"
#include "sparse/dynamic/layout.hpp"

namespace cairn {

class MatrixOperator : public Operator, private FloatOperands, private AccurateResiduals {
 public:
  // `rows_per_node` is a hint, which is checked.
  MatrixOperator(Context& context, const ParCsr& matrix, Provider provider, int rows_per_node = 1);

  // At a matrix with the first one's pattern, or at none while there is no product. It is for Cairn's own kernels.
  void point_at(const ParCsr& matrix) { matrix_ = matrix; }

  void apply(const double* x, double* y) override;
  void apply_and_dot(const double* x, double* y, double* dot) override;
  bool recordable() const override { return !vendor_diag_; }
  bool exactly_linear() const override { return true; }
  void apply_many(const Columns<const double>& x, const Columns<double>& y, Batch<double>* dots) override;
  FloatOperands* float_operands() override { return fuses() ? this : nullptr; }
  AccurateResiduals* accurate_residuals() override { return this; }

 private:
  std::vector<ResidualNorms> form_residuals(const ResidualRequest& request) override;
  void apply_from_floats(const Columns<const float>& x, double unit, const Columns<double>& y,
                         Batch<double>* dots) override;
  template <class Real>
  void multiply(const Columns<const Real>& x, double unit, const Columns<double>& y, Batch<double>* dots);
  bool fuses() const { return !vendor_diag_ && !hub_diag_; }
  void apply_with_hubs(const double* x, double* y);
  MultiplyVector kernel(const double* x, double* y) const;
  Phase phase(int columns = 1, double operand_bytes = sizeof(double), int rows_per_column = 1) const;

  ParCsr matrix_;
  OverlappedHalo halo_;
  Array<double> ghosts_;
  Shape shape_;
  Array<std::uint8_t> are_twins_;  // for each node
  VendorSparse::Product vendor_diag_, vendor_offd_;
  std::optional<RowProduct> hub_diag_, hub_offd_;  // they cut long rows into pieces
};

}  // namespace cairn
