#include "amg/solve/smoother.hpp"

#include <algorithm>
#include <cmath>

namespace cairn {
namespace {

// The weights damp the eigenvalues above this part of the largest, and leave the rest to the coarse levels.
constexpr double lowest_damped = 0.2;
// Lanczos comes from below.
constexpr double estimate_margin = 1.1;

// An upper bound on the spectrum of D^-1 A. For l1_jacobi an estimate saves less than it costs.
double spectrum_bound(const SmootherSettings& settings, const std::function<double()>& estimate) {
  // With D the diagonal, the eigenvalues have the mean 1.
  if (settings.kind == Smoother::jacobi) return std::max(estimate_margin * estimate(), 1.0);
  if (settings.kind == Smoother::l1_jacobi || !settings.symmetric) return 1;
  const double bound = estimate_margin * estimate();
  return bound > 0 ? std::min(bound, 1.0) : 1;
}

// The polynomial that is smallest on [low, 1].
std::vector<double> chebyshev_weights(int degree, double low) {
  std::vector<double> weights(degree);
  for (int k = 0; k < degree; ++k) {
    weights[k] = 2 / (1 + low + (1 - low) * std::cos(M_PI * (k + 0.5) / degree));
  }
  return weights;
}

}  // namespace

std::vector<double> sweep_weights(const SmootherSettings& settings, const std::function<double()>& estimate) {
  const bool chebyshev = settings.kind == Smoother::chebyshev;
  if (settings.weight && !chebyshev) return std::vector<double>(settings.sweeps, *settings.weight);
  const double bound = spectrum_bound(settings, estimate);
  const int degree = chebyshev ? settings.chebyshev_degree : settings.sweeps;
  const std::vector<double> once = chebyshev_weights(degree, lowest_damped);
  std::vector<double> weights;
  for (int sweep = 0; sweep < (chebyshev ? settings.sweeps : 1); ++sweep) {
    for (const double weight : once) weights.push_back(weight / bound);
  }
  return weights;
}

}  // namespace cairn
