#include "amg/solve/smoothers/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "utilities/error.hpp"

namespace cairn {
namespace {

using Steps = std::vector<Step>;

// Lanczos comes from below.
constexpr double estimate_margin = 1.1;

// The weights damp the eigenvalues above this part of the largest, and leave the rest to the coarse levels. A longer
// polynomial reaches lower with the same damping.
double lowest_damped(int degree) { return std::min(0.2, 0.8 / (degree * degree)); }

bool goes_one_way(SweepDirection direction) {
  return direction == SweepDirection::forward || direction == SweepDirection::backward;
}

std::optional<double> spectrum_bound(const SmootherSettings& settings, const std::function<double()>& estimate) {
  const SmootherMethod::Bound bound = method_of(settings.kind).bound;
  if (bound == nullptr || (settings.weight && !settings.has(SmootherMethod::is_polynomial))) return {};
  return bound(settings, [&] { return estimate_margin * estimate(); });
}

std::vector<double> sweep_weights(const SmootherSettings& settings, int sweeps, std::optional<double> bound) {
  if (!bound) return std::vector<double>(sweeps, settings.weight.value_or(1));
  const bool chebyshev = settings.has(SmootherMethod::is_polynomial);
  // Off the real axis a longer polynomial grows, while one weight damps the whole disc that holds the spectrum.
  const int degree = chebyshev ? settings.chebyshev_degree : (settings.convective ? 1 : sweeps);
  std::vector<double> weights(chebyshev ? sweeps * degree : sweeps);
  const double lowest = lowest_damped(degree);
  for (int k = 0; k < static_cast<int>(weights.size()); ++k) {
    weights[k] = 2 / (1 + lowest + (1 - lowest) * std::cos(M_PI * (k % degree + 0.5) / degree)) / *bound;
  }
  return weights;
}

Steps reversed(Steps steps, bool turns_each) {
  std::reverse(steps.begin(), steps.end());
  for (Step& step : steps) step.backward = step.backward != turns_each;
  return steps;
}

Steps steps_down(const SmootherSettings& settings, const std::vector<double>& weights) {
  std::vector<Part> parts{Part::all};
  if (settings.by_parts()) parts = {Part::coarse, Part::fine};
  if (settings.order == SweepOrder::ffc) parts.push_back(Part::fine);
  Steps steps;
  for (const double weight : weights) {
    Steps sweep;
    for (const Part part : parts) sweep.push_back({weight, part, settings.direction == SweepDirection::backward});
    steps.insert(steps.end(), sweep.begin(), sweep.end());
    if (settings.direction != SweepDirection::symmetric) continue;
    for (const Step& step : reversed(sweep, true)) steps.push_back(step);
  }
  return steps;
}

}  // namespace

SmootherSettings smoother_settings(const CycleOptions& options, LevelPlace place) {
  if (options.down_sweeps == 0 && options.up_sweeps == 0) {
    throw Error(Status::invalid_input, "down_sweeps and up_sweeps are both 0, but a cycle needs a sweep");
  }
  SmootherSettings settings;
  if (options.smoother != Smoother::automatic) settings.kind = options.smoother;
  if (settings.has(SmootherMethod::needs_nodes) && !place.has_nodes) settings.kind = Smoother::jacobi;
  settings.weight = options.smoother_weight;
  const int sweeps = (place.finest || !options.coarse_sweeps ? options.sweeps : options.coarse_sweeps).value_or(1);
  settings.down_sweeps = (place.coarsest ? options.coarsest_sweeps : options.down_sweeps).value_or(sweeps);
  settings.up_sweeps = (place.coarsest ? options.coarsest_sweeps : options.up_sweeps).value_or(sweeps);
  if (settings.has(SmootherMethod::directed)) settings.direction = options.sweep_direction;
  if (place.has_parts && settings.has(SmootherMethod::takes_parts) && options.sweep_order != SweepOrder::automatic) {
    settings.order = options.sweep_order;
  }
  settings.chebyshev_degree = options.chebyshev_degree;
  settings.ilu_iterations = options.ilu_iterations;
  settings.symmetric = place.symmetric;
  settings.convective = place.convective;
  return settings;
}

bool needs_eigenvalue(const SmootherSettings& settings) {
  bool asked = false;
  spectrum_bound(settings, [&] {
    asked = true;
    return 1.0;
  });
  return asked;
}

Schedule make_schedule(const SmootherSettings& settings, const std::function<double()>& estimate) {
  const std::optional<double> bound = spectrum_bound(settings, estimate);
  const auto steps = [&](int sweeps) { return steps_down(settings, sweep_weights(settings, sweeps, bound)); };
  return {steps(settings.down_sweeps), reversed(steps(settings.up_sweeps), !goes_one_way(settings.direction))};
}

Schedule transposed(const Schedule& schedule) { return {reversed(schedule.up, true), reversed(schedule.down, true)}; }

bool makes_symmetric_cycle(const CycleOptions& options) {
  if (options.cycle == CycleShape::f) return false;
  if (method_of(options.smoother).has(SmootherMethod::directed) && goes_one_way(options.sweep_direction)) return false;
  const auto balanced = [&](std::optional<int> sweeps) {
    return (options.down_sweeps ? options.down_sweeps : sweeps) == (options.up_sweeps ? options.up_sweeps : sweeps);
  };
  return balanced(options.sweeps) && balanced(options.coarse_sweeps ? options.coarse_sweeps : options.sweeps);
}

}  // namespace cairn
