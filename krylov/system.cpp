#include "krylov/system.hpp"

#include <algorithm>
#include <cmath>

#include "device/launch.hpp"
#include "parcsr/vector_kernels.hpp"
#include "utilities/communicator.hpp"

namespace cairn {
namespace {

using Ending = KrylovResult::Ending;

// A pass that leaves more of the least true residual so far has made no headway, and so many in a row are a stall.
constexpr double headway = 0.99;
constexpr int most_idle_passes = 2;
// A rate tells nothing before so many iterations, and Krylov methods may yet gain by this factor.
constexpr std::size_t first_review = 64;
constexpr double hoped_gain = 2;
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
      floor_(shared.null_space.trim_residual(residual)),
      next_review_(first_review) {
  if (ending() != Ending::inconsistent) shared.null_space.project(x);
}

double System::scale_residual(const double* product) {
  Context& context = shared_.a.context();
  return std::sqrt(
      context.ranks().sum(reduce(context, shared_.a.rows(), ScaleResidual{b_, product, 1 / unit_, residual})));
}

void System::measure(Operator& a, const std::vector<System*>& systems) {
  if (systems.empty()) return;
  ResidualRequest request{columns_of(systems, &System::b_).read_only(),
                          columns_of(systems, &System::x).read_only(),
                          {},
                          columns_of(systems, &System::residual)};
  if (AccurateResiduals* accurate = a.accurate_residuals()) {
    for (std::size_t k = 0; k < systems.size(); ++k) request.scales.at[k] = 1 / systems[k]->unit_;
    const std::vector<ResidualNorms> norms = accurate->form_residuals(request);
    for (std::size_t k = 0; k < systems.size(); ++k) systems[k]->norms_ = norms[k];
  } else {
    a.apply_many(request.x, request.r, nullptr);
    for (System* system : systems) system->norms_ = {system->scale_residual(system->residual)};
  }
  for (System* system : systems) system->shared_.null_space.trim_residual(system->residual);
}

void System::examine(const NullSpace& null_space) {
  scale_residual(nullptr);
  floor_ = null_space.trim_residual(residual);
}

std::optional<Ending> System::ending() const {
  const KrylovSettings& settings = shared_.settings;
  if (stopped_) return Ending::stopped;
  if ((norms_.residual + norms_.error) / b_norm_ <= settings.tolerance) return Ending::converged;
  if (shared_.stopped) return Ending::stopped;
  if (floor_ / b_norm_ > std::max(settings.tolerance, rounding_of_b)) return Ending::inconsistent;
  if (!sound_ || !std::isfinite(norms_.residual)) return Ending::broke_down;
  if (iterations_ >= settings.max_iterations) return Ending::out_of_iterations;
  if (hopeless_ || idle_passes_ == most_idle_passes || norms_.residual <= norms_.error) return Ending::stalled;
  return {};
}

std::optional<KrylovResult> System::result() const {
  const std::optional<Ending> end = ending();
  if (!end) return {};
  return KrylovResult{*end, iterations_, norms_.residual / b_norm_, floor_ / b_norm_, norms_.rounding_of_x / b_norm_};
}

Pass System::begin_pass() {
  Context& context = shared_.a.context();
  least_norm_ = std::min(least_norm_, norms_.residual);
  const double trimmed_norm =
      floor_ == 0 ? norms_.residual
                  : std::sqrt(context.ranks().sum(reduce(context, shared_.a.rows(), Dot{residual, residual})));
  return {x, residual, unit_, trimmed_norm, [this](double expected) { return proceed(expected); }};
}

void System::end_pass(const Pass& pass) {
  sound_ = pass.sound;
  idle_passes_ = norms_.residual > headway * least_norm_ ? idle_passes_ + 1 : 0;
}

bool System::proceed(double expected) {
  const KrylovSettings& settings = shared_.settings;
  // A floor above the tolerance is only rounding here, and must not keep the pass from ending.
  const double relative = std::hypot(expected, floor_ / b_norm_ < settings.tolerance ? floor_ : 0) / b_norm_;
  ++iterations_;
  if (!shared_.stopped && settings.monitor) stopped_ = shared_.stopped = !settings.monitor(iterations_, relative);
  if (settings.gives_up_early) {
    history_.push_back(relative);
    hopeless_ = relative > settings.tolerance && too_slow();
  }
  return !shared_.stopped && !hopeless_ && relative > settings.tolerance && iterations_ < settings.max_iterations;
}

// The rate is that between the least residuals of the second and the last quarter so far, since they may rise and fall.
bool System::too_slow() {
  const std::size_t done = history_.size();
  if (done < next_review_) return false;
  next_review_ += next_review_ / 8;
  const auto least_of_quarter = [&](std::size_t quarter) {
    return *std::min_element(history_.data() + done * quarter / 4, history_.data() + done * (quarter + 1) / 4);
  };
  const double latest = least_of_quarter(3);
  const double halves_left = 2.0 * (shared_.settings.max_iterations - iterations_) / iterations_;
  return latest * std::pow(latest / least_of_quarter(1), hoped_gain * halves_left) > shared_.settings.tolerance;
}

}  // namespace cairn
