// Every smoother is a list of weights w_k for sweeps  x += w_k D^-1 (b - A x).
//
//   jacobi      D is the diagonal
//   l1_jacobi   D is each row's magnitude, so no eigenvalue of D^-1 A lies above 1, and any weight under 2 converges
//   chebyshev   D as for l1_jacobi; the weights are the inverse roots of a Chebyshev polynomial
//
// Unless a weight is given, several Jacobi sweeps take those of the Chebyshev polynomial of that degree too.
#pragma once

#include <functional>
#include <vector>

#include "utilities/options/cycle.hpp"

namespace cairn {

struct SmootherSettings {
  Smoother kind = Smoother::l1_jacobi;
  std::optional<double> weight;
  int sweeps = 1;
  int chebyshev_degree = 2;
  int eigenvalue_steps = 10;
  bool symmetric = false;

  bool uses_l1() const { return kind != Smoother::jacobi; }
};

// `estimate` gives the largest eigenvalue of D^-1 A from below, and is called only where that is needed.
std::vector<double> sweep_weights(const SmootherSettings& settings, const std::function<double()>& estimate);

}  // namespace cairn
