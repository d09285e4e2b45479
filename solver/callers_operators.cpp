#include "solver/callers_operators.hpp"

#include "device/launch.hpp"
#include "parcsr/operators/residual_kernels.hpp"

namespace cairn {

std::vector<ResidualNorms> OperatorWithTerm::form_residuals(const ResidualRequest& request) {
  for (int k = 0; k < request.x.count; ++k) {
    const auto side = Array<double>::borrow(request.r.at[k], rows());
    set_zero(context(), side);
    term_.add(request.x.at[k], side);
    launch(context(), rows(), SubtractFrom{request.b.at[k], side});
  }
  return a_->accurate_residuals()->form_residuals(
      {request.r.read_only(), request.x, request.scales, request.r, request.negligible});
}

}  // namespace cairn
