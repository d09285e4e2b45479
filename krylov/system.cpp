#include "krylov/system.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "device/launch.hpp"
#include "krylov/floating_parts.hpp"
#include "parcsr/vector.hpp"
#include "parcsr/vector_kernels.hpp"
#include "utilities/communicator.hpp"

namespace cairn {
namespace {

using Ending = KrylovResult::Ending;

// A pass that leaves more of the least true residual so far has made no headway, and so many in a row are a stall.
constexpr double headway = 0.99;
constexpr int most_idle_passes = 2;
// A part of b that is smaller may come from rounding alone, and does not make it inconsistent.
constexpr double rounding_of_b = 1e-14;

}  // namespace

System::System(Shared& shared, const Array<double>& b, const Array<double>& x, double b_magnitude)
    : x(x),
      residual(shared.a.context(), shared.a.rows()),
      shared_(shared),
      b_(b),
      unit_(power_of_two(exponent_of(b_magnitude))),
      b_norm_(scale_residual(nullptr)),
      norms_{b_norm_},
      floor_(trim_residual()),
      forecast_(shared.settings) {
  if (ending() != Ending::inconsistent) shared.null_space.project(x);
  if (const FloatingParts* parts = shared.settings.floating_parts) sums_of_guess_ = parts->sums(x);
}

double System::trim_residual() {
  const FloatingParts* parts = shared_.settings.floating_parts;
  return parts != nullptr ? parts->remove_from(residual) : shared_.null_space.trim_residual(residual);
}

void System::restore_sums() {
  if (const FloatingParts* parts = shared_.settings.floating_parts) parts->set_sums(x, sums_of_guess_);
}

double System::scale_residual(const double* product) {
  Context& context = shared_.a.context();
  return std::sqrt(
      context.ranks().sum(reduce(context, shared_.a.rows(), ScaleResidual{b_, product, 1 / unit_, residual})));
}

ResidualRequest System::request_for(const std::vector<System*>& systems) {
  ResidualRequest request{columns_of(systems, &System::b_).read_only(),
                          columns_of(systems, &System::x).read_only(),
                          {},
                          columns_of(systems, &System::residual)};
  for (std::size_t k = 0; k < systems.size(); ++k) request.scales.at[k] = 1 / systems[k]->unit_;
  return request;
}

void System::measure(Operator& a, const std::vector<System*>& systems) {
  if (systems.empty()) return;
  const ResidualRequest request = request_for(systems);
  if (AccurateResiduals* accurate = a.accurate_residuals()) {
    const std::vector<ResidualNorms> norms = accurate->form_residuals(request);
    for (std::size_t k = 0; k < systems.size(); ++k) systems[k]->norms_ = norms[k];
  } else {
    a.apply_many(request.x, request.r, nullptr);
    for (System* system : systems) system->norms_ = {system->scale_residual(system->residual)};
  }
  for (System* system : systems) system->trim_residual();
}

void System::examine(const NullSpace& null_space) {
  scale_residual(nullptr);
  floor_ = null_space.trim_residual(residual);
}

bool System::meets_tolerance() const {
  return (norms_.residual + norms_.error) / b_norm_ <= shared_.settings.tolerance;
}

double System::equilibrated_residual() const {
  return norms_.equilibrated_b > 0 ? norms_.equilibrated_residual / norms_.equilibrated_b : 0;
}

std::optional<Ending> System::ending() const {
  const KrylovSettings& settings = shared_.settings;
  if (stopped_) return Ending::stopped;
  if (meets_tolerance() && !(equilibrated_residual() > equilibrated_tolerance(settings.tolerance)))
    return Ending::converged;
  if (shared_.stopped) return Ending::stopped;
  if (floor_ / b_norm_ > std::max(settings.tolerance, rounding_of_b)) return Ending::inconsistent;
  if (!sound_ || !std::isfinite(norms_.residual)) return Ending::broke_down;
  if (iterations_ >= settings.max_iterations) return Ending::out_of_iterations;
  if (idle_passes_ == most_idle_passes || (!meets_tolerance() && norms_.residual <= norms_.error))
    return Ending::stalled;
  return forecast_.verdict();
}

std::optional<KrylovResult> System::result() const {
  const std::optional<Ending> end = ending();
  if (!end) return {};
  return KrylovResult{*end,
                      iterations_,
                      norms_.residual / b_norm_,
                      floor_ / b_norm_,
                      norms_.rounding_of_x / b_norm_,
                      equilibrated_residual()};
}

Pass System::begin_pass() {
  if (meets_tolerance()) return begin_equilibrating_pass();
  Context& context = shared_.a.context();
  equilibrating_ = false;
  least_norm_ = std::min(least_norm_, norms_.residual);
  const double trimmed_norm =
      floor_ == 0 ? norms_.residual
                  : std::sqrt(context.ranks().sum(reduce(context, shared_.a.rows(), Dot{residual, residual})));
  // A floor above the tolerance is only rounding here, and must not keep the pass from ending.
  const double floor = floor_ / b_norm_ < shared_.settings.tolerance ? floor_ : 0;
  return {x,
          residual,
          unit_,
          trimmed_norm,
          [this, floor](double norm) { return proceed(std::hypot(norm, floor) / b_norm_); },
          [this] {
            measure(shared_.a, {this});
            return norms_.residual;
          }};
}

// Large rows are solved, and hide the small ones from the norm. So the method gets the residual without them, and is
// asked for the gain that the equilibrated residual lacks.
Pass System::begin_equilibrating_pass() {
  Operator& a = shared_.a;
  Context& context = a.context();
  equilibrating_ = true;
  forecast_.start_anew();
  const double start = equilibrated_residual();
  least_equilibrated_ = std::min(least_equilibrated_, start);
  const auto rows = static_cast<double>(context.ranks().sum(Count{a.rows()}));
  ResidualRequest request = request_for({this});
  request.negligible = std::max(shared_.settings.tolerance * norms_.equilibrated_b / std::sqrt(rows), DBL_MIN);
  a.accurate_residuals()->form_residuals(request);
  trim_residual();
  const double unit = power_of_two(exponent_of(finite_magnitude(context, residual, "the residual")));
  const double norm =
      std::sqrt(context.ranks().sum(reduce(context, a.rows(), ScaleResidual{residual, nullptr, 1 / unit, residual})));
  return {x, residual, unit_ * unit, norm, [this, start, norm](double left) { return proceed(start * left / norm); }};
}

void System::end_pass(const Pass& pass) {
  sound_ = pass.sound;
  const bool idle = equilibrating_ ? equilibrated_residual() > headway * least_equilibrated_
                                   : norms_.residual > headway * least_norm_ && !meets_tolerance();
  idle_passes_ = idle ? idle_passes_ + 1 : 0;
}

bool System::proceed(double relative) {
  const KrylovSettings& settings = shared_.settings;
  ++iterations_;
  if (!shared_.stopped && settings.monitor) stopped_ = shared_.stopped = !settings.monitor(iterations_, relative);
  forecast_.note(relative);
  return !shared_.stopped && !forecast_.verdict() && relative > settings.tolerance &&
         iterations_ < settings.max_iterations;
}

}  // namespace cairn
