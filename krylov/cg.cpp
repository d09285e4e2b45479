#include <array>
#include <cmath>

#include "device/launch.hpp"
#include "krylov/cg_kernels.hpp"
#include "krylov/method.hpp"
#include "parcsr/vector.hpp"

namespace cairn {

bool conjugate_gradients(const Pass& pass) {
  Context& context = pass.a.context();
  const Index rows = pass.a.rows();
  const Array<double> p(context, rows);
  const Array<double> z(context, rows);  // also A p, once p is made
  const Array<CgScalars> scalars = zeros<CgScalars>(context, 1);
  auto* const progress = static_cast<CgProgress*>(context.runtime().mailbox());
  const double vector_bytes = static_cast<double>(p.bytes());

  const std::function<void()> iteration = [&] {
    pass.preconditioner.apply_and_dot(pass.residual, z, &scalars.data()->rz);
    sum_over_ranks(context, &scalars.data()->rz);
    {
      const Phase phase(context.timers(), "krylov vectors", 0, 5 * vector_bytes);
      launch(context, rows, AdvanceDirection{scalars, pass.unit, z, p, pass.x});
    }
    pass.a.apply_and_dot(p, z, &scalars.data()->pq);
    sum_over_ranks(context, &scalars.data()->pq);
    const Phase phase(context.timers(), "krylov vectors", 0, 3 * vector_bytes);
    reduce_into(context, rows, ReduceResidual{scalars, z, pass.residual}, progress);
  };
  const bool recordable =
      context.ranks().alone() && pass.a.recordable() && pass.preconditioner.recordable() && !context.timers().enabled();
  // The first iteration keeps the device busy while the rest are recorded.
  iteration();
  const std::function<void()> replay = recordable ? context.runtime().record(iteration) : iteration;

  for (double first_alpha = 0;; replay()) {
    context.runtime().synchronize();
    std::array found{progress->residual_squared, progress->alpha};
    context.ranks().all_reduce(found.data(), found.size(), Communicator::Reduction::sum);
    const auto [residual_squared, alpha] = found;
    if (first_alpha == 0) first_alpha = alpha;
    // With definite operators, of either sign, alpha keeps its sign.
    if (!std::isfinite(residual_squared) || alpha == 0 || (alpha < 0) != (first_alpha < 0)) return false;
    if (!pass.proceed(std::sqrt(residual_squared))) break;
  }
  launch(context, rows, TakeLastStep{scalars, pass.unit, p, pass.x});
  return true;
}

}  // namespace cairn
