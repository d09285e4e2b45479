#include "krylov/krylov.hpp"

#include <cmath>

#include "device/launch.hpp"
#include "device/numbers.hpp"
#include "krylov/krylov_kernels.hpp"
#include "krylov/method.hpp"
#include "parcsr/vector.hpp"

namespace cairn {
namespace {

// A pass that leaves more of the true residual has made no headway, and so many in a row are a stall.
constexpr double headway = 0.99;
constexpr int most_idle_passes = 2;

}  // namespace

KrylovResult krylov_solve(Operator& a, Operator& preconditioner, const Array<double>& b, const Array<double>& x,
                          const KrylovSettings& settings) {
  using Ending = KrylovResult::Ending;
  Context& context = a.context();
  const double b_magnitude = finite_magnitude(context, b, "the right-hand side b");
  const bool from_zero = finite_magnitude(context, x, "the initial guess x") == 0;
  if (b_magnitude == 0) {
    set_zero(context, x);
    return {};
  }

  // In this unit no square overflows or underflows, whatever the scale of b.
  const double unit = power_of_two(exponent_of(b_magnitude));
  const Array<double> residual(context, a.rows());
  const auto measure = [&](const double* product) {
    return std::sqrt(context.ranks().sum(reduce(context, a.rows(), ScaleResidual{b, product, 1 / unit, residual})));
  };
  const auto true_norm = [&] {
    a.apply(x, residual);
    return measure(residual);
  };
  const double b_norm = measure(nullptr);
  double norm = from_zero ? b_norm : true_norm();

  KrylovResult result;
  bool stopped = false;
  const auto proceed = [&](double expected) {
    ++result.iterations;
    stopped = settings.monitor && !settings.monitor(result.iterations, expected / b_norm);
    return !stopped && expected / b_norm > settings.tolerance && result.iterations < settings.max_iterations;
  };
  const auto ended = [&](Ending ending) { return KrylovResult{ending, result.iterations, norm / b_norm}; };

  bool sound = true;
  for (int idle_passes = 0;;) {
    if (stopped) return ended(Ending::stopped);
    if (norm / b_norm <= settings.tolerance) return ended(Ending::converged);
    if (!sound || !std::isfinite(norm)) return ended(Ending::broke_down);
    if (result.iterations >= settings.max_iterations) return ended(Ending::out_of_iterations);
    if (idle_passes == most_idle_passes) return ended(Ending::stalled);

    const Pass pass{a, preconditioner, x, residual, unit, norm, proceed};
    sound = settings.method == KrylovMethod::cg ? conjugate_gradients(pass) : flexible_gmres(pass, settings.restart);
    norm = true_norm();
    idle_passes = norm > headway * pass.residual_norm ? idle_passes + 1 : 0;
  }
}

}  // namespace cairn
