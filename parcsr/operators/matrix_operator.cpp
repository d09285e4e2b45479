#include "parcsr/operators/matrix_operator.hpp"

#include "parcsr/exchange/columns_halo.hpp"
#include "parcsr/operators/matrix_operator_kernels.hpp"
#include "parcsr/operators/node_product_kernels.hpp"
#include "parcsr/operators/residual.hpp"
#include "sparse/product/product.hpp"

namespace cairn {
namespace {

// Empty unless most nodes have twin rows. A core gains nothing, since it reads ahead in whole rows.
Array<std::uint8_t> find_twins(Context& context, const Csr& a) {
  if (!context.limits().has_warps() || !context.ranks().alone() || a.rows % twin_rows != 0 || !a.compact()) return {};
  const Index nodes = a.rows / twin_rows;
  const Array<std::uint8_t> flags(context, nodes);
  const Index twins = reduce(context, nodes, FlagTwins{a.view(), flags}, lanes_for(a.mean_length(), 3));
  return 2 * twins > nodes ? flags : Array<std::uint8_t>();
}

LooseRows<double> as_runs(const Csr& a) { return {{a.starts, a.ends}, a.columns, a.values}; }

// A row is a hub if its few lanes would take longer than all the other rows together. A core has no such wait. The
// answer is the same on all ranks, since it decides the type of what they exchange.
bool has_hubs(Context& context, const ParCsr& a, Shape shape) {
  if (!context.all_have_warps()) return false;
  const Index longest =
      reduce(context, a.diag.rows, FindLongestRow{a.diag.view(), a.offd.view(), a.has_ghosts()}).value;
  return context.ranks().any(longest / shape.lanes > larger(256, a.diag.nonzeros >> 15));
}

RowProduct product_in_pieces(Context& context, const Csr& a) {
  return loose_product(context, as_runs(a).layout, a.rows, a.nonzeros, a.width);
}

}  // namespace

MatrixOperator::MatrixOperator(Context& context, const ParCsr& matrix, Provider provider, int rows_per_node)
    : Operator(context, matrix.diag.rows),
      matrix_(matrix),
      halo_(context, Halo(context, matrix.columns, matrix.column_map), matrix.has_ghosts() ? matrix.offd : matrix.diag,
            0),
      ghosts_(context, halo_.ghosts()),
      shape_{larger(2, lanes_for(matrix.diag.mean_length(), 5).lanes)},
      are_twins_(rows_per_node == twin_rows ? find_twins(context, matrix.diag) : Array<std::uint8_t>()) {
  if (provider != Provider::vendor) {
    if (!has_hubs(context, matrix, shape_)) return;
    hub_diag_ = product_in_pieces(context, matrix.diag);
    if (matrix.has_ghosts()) hub_offd_ = product_in_pieces(context, matrix.offd);
    return;
  }
  VendorSparse& vendor = context.runtime().vendor_sparse();
  vendor_diag_ = vendor.prepare_product(context, vendor_form(context, matrix.diag));
  if (matrix.has_ghosts()) vendor_offd_ = vendor.prepare_product(context, vendor_form(context, matrix.offd));
}

MultiplyVector MatrixOperator::kernel(const double* x, double* y) const {
  return {matrix_.diag.view(), matrix_.offd.view(), x, ghosts_, y};
}

Phase MatrixOperator::phase(int columns, double operand_bytes, int rows_per_column) const {
  const double entries = static_cast<double>(matrix_.diag.nonzeros) + matrix_.offd.nonzeros;
  const double entry_bytes = 1.0 * sizeof(Index) / rows_per_column + sizeof(double);
  const double vector_bytes = operand_bytes * halo_.joined_size() + sizeof(double) * rows();
  return {context().timers(), "spmv", 0, entry_bytes * entries + sizeof(Index) * rows() + columns * vector_bytes};
}

void MatrixOperator::apply_with_hubs(const double* x, double* y) {
  halo_.gather(context(), x, ghosts_.data(),
               [&] { hub_diag_->apply(context(), as_runs(matrix_.diag), 1.0, x, 0.0, y); });
  if (hub_offd_) hub_offd_->apply(context(), as_runs(matrix_.offd), 1.0, ghosts_.data(), 1.0, y);
}

void MatrixOperator::apply(const double* x, double* y) {
  const Phase timed = phase();
  if (hub_diag_) return apply_with_hubs(x, y);
  if (!vendor_diag_) return halo_.gather_and_launch<double>(context(), {x, ghosts_}, kernel(x, y), shape_);
  halo_.gather(context(), x, ghosts_.data(), [&] { vendor_diag_(x, 0, y); });
  if (vendor_offd_) vendor_offd_(ghosts_, 1, y);
}

void MatrixOperator::apply_and_dot(const double* x, double* y, double* dot) {
  if (!fuses()) return Operator::apply_and_dot(x, y, dot);
  const Phase timed = phase();
  halo_.gather_and_reduce<double>(context(), {x, ghosts_}, MultiplyAndDot{kernel(x, y)}, dot, shape_);
}

template <class Real>
void MatrixOperator::multiply(const Columns<const Real>& x, double unit, const Columns<double>& y,
                              Batch<double>* dots) {
  const Phase timed = phase(x.count, sizeof(Real));
  const Array<Batch<Real>> ghosts = ghost_batches(context(), halo_, x);
  const MultiplyColumns<Real> product{matrix_.diag.view(), matrix_.offd.view(), x, ghosts, unit, y};
  // The lanes of a row trade a sum for each column, so fewer of them pay.
  const Shape shape = lanes_for(matrix_.diag.mean_length(), 8);
  if (dots == nullptr) return launch(context(), rows(), product, shape);
  reduce_into(context(), rows(), MultiplyAndDotColumns<Real>{product}, dots, shape);
}

void MatrixOperator::apply_many(const Columns<const double>& x, const Columns<double>& y, Batch<double>* dots) {
  if (x.count == 1 || !fuses()) return Operator::apply_many(x, y, dots);
  multiply(x, 1, y, dots);
}

void MatrixOperator::apply_from_floats(const Columns<const float>& x, double unit, const Columns<double>& y,
                                       Batch<double>* dots) {
  if (x.count > 1) return multiply(x, unit, y, dots);
  if (!are_twins_.empty() && dots != nullptr) {
    const Csr& a = matrix_.diag;
    const Phase timed = phase(1, sizeof(float), twin_rows);
    return reduce_into(context(), a.rows / twin_rows, MultiplyNodesAndDot{a.view(), are_twins_, x.at[0], unit, y.at[0]},
                       dots->at, lanes_for(a.mean_length(), 6));
  }
  const Phase timed = phase(1, sizeof(float));
  const Operand<float> operand{x.at[0], reinterpret_cast<float*>(ghosts_.data())};
  const MultiplyFloats product{matrix_.diag.view(), matrix_.offd.view(), operand.owned, operand.ghosts, unit, y.at[0]};
  if (dots == nullptr) return halo_.gather_and_launch(context(), operand, product, shape_);
  halo_.gather_and_reduce(context(), operand, MultiplyFloatsAndDot{product}, dots->at, shape_);
}

std::vector<ResidualNorms> MatrixOperator::form_residuals(const ResidualRequest& request) {
  const Array<double> room(context(), Count{halo_.ghosts()} * request.x.count);
  Columns<const double> ghosts;
  for (int k = 0; k < request.x.count; ++k) {
    double* const column = room + Count{halo_.ghosts()} * k;
    halo_.gather(context(), request.x.at[k], column);
    if (matrix_.has_ghosts()) ghosts.add(column);
  }
  return cairn::form_residuals(context(), matrix_.diag, matrix_.offd, ghosts, request, hub_diag_.has_value());
}

}  // namespace cairn
