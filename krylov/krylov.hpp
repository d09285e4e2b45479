// Solves A x = b by passes of a Krylov method, each from the true residual, until that meets the tolerance.
#pragma once

#include <functional>

#include "device/array.hpp"
#include "parcsr/operator.hpp"
#include "utilities/options/krylov.hpp"

namespace cairn {

struct KrylovSettings {
  KrylovMethod method = KrylovMethod::gmres;
  double tolerance = 1e-8;
  int max_iterations = 500;
  int restart = 30;
  // Hears of each iteration and its estimated relative residual. Returns false to stop.
  std::function<bool(int iteration, double residual)> monitor;
};

struct KrylovResult {
  enum class Ending { converged, out_of_iterations, stalled, broke_down, stopped };

  Ending ending = Ending::converged;
  int iterations = 0;
  double residual = 0;  // |b - A x| / |b|, computed from the x that is returned
};

// Collective. Throws if b or x is not finite.
KrylovResult krylov_solve(Operator& a, Operator& preconditioner, const Array<double>& b, const Array<double>& x,
                          const KrylovSettings& settings);

}  // namespace cairn
