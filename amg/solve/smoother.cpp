#include "amg/solve/smoother.hpp"

#include <algorithm>
#include <cmath>

#include "utilities/tuning.hpp"

namespace cairn {
namespace {

// An upper bound on the spectrum of D^-1 A.
double spectrum_bound(const SmootherSettings& settings, const std::function<double()>& estimate) {
  const bool estimates = settings.kind != Smoother::l1_jacobi || tuning("EST", 0) != 0;
  if (settings.uses_l1() && !(settings.symmetric && estimates)) return 1;
  const double bound = tuning("SAFETY", 1.1) * estimate();
  // With D the diagonal, the eigenvalues have the mean 1.
  if (!settings.uses_l1()) return std::max(bound, 1.0);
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
  const std::vector<double> once = chebyshev_weights(degree, degree == 1 ? tuning("LOW1", 0.18) : tuning("LOW2", 0.15));
  std::vector<double> weights;
  for (int sweep = 0; sweep < (chebyshev ? settings.sweeps : 1); ++sweep) {
    for (const double weight : once) weights.push_back(weight / bound);
  }
  return weights;
}

}  // namespace cairn
