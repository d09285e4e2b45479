// Solves A x = b by passes of a Krylov method, each from the true residual, until that meets the tolerance.
#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "device/array.hpp"
#include "options/krylov.hpp"
#include "parcsr/operators/operator.hpp"

namespace cairn {

class FloatingParts;
class RoundedSystem;

// When GMRES drops its basis.
struct Restart {
  int after = 30;  // iterations
  // Also after three to five that have gained a factor of 2.5 each. At that rate a longer basis saves no iteration.
  bool early = false;

  // `gain` is the first residual of the pass over the latest.
  bool is_due(int iterations, double gain) const {
    return iterations >= after || (early && iterations >= 3 && iterations <= 5 && gain >= std::pow(2.5, iterations));
  }
};

// A solve ends as slow once its rate says that more iterations are left than a better preconditioner would cost.
struct Patience {
  int first_review = 0;  // 0 for never, else 4 or more
  double iterations_left = 0;
};

struct KrylovSettings {
  KrylovMethod method = KrylovMethod::gmres;
  double tolerance = 1e-8;
  int max_iterations = 500;
  Restart restart;
  // Hears of each iteration and its estimated relative residual, for one right-hand side after the other. Returns false
  // to stop them all.
  std::function<bool(int iteration, double residual)> monitor;
  // Independent vectors that A takes to zero. The solution is made orthogonal to them.
  std::vector<Array<double>> null_space = {};
  // Ends as stalled once the residual falls too slowly to meet the tolerance within max_iterations.
  bool gives_up_early = false;
  // Fewer right-hand sides are solved one by one.
  int least_batch = 2;
  // A's, where no null space is given. The solution keeps the sums that the first guess has over them.
  const FloatingParts* floating_parts = nullptr;
  Patience patience = {};
  // The same A and preconditioner, for CG on one right-hand side.
  RoundedSystem* rounded = nullptr;
};

struct KrylovResult {
  enum class Ending { converged, out_of_iterations, stalled, broke_down, stopped, inconsistent, slow };

  Ending ending = Ending::converged;
  int iterations = 0;
  double residual = 0;  // |b - A x| / |b|, computed from the x that is returned
  // The part of b that is known to lie outside the range of A. If it is above the tolerance, b is inconsistent.
  double least_residual = 0;
  // The residual that the last digits of x can cause, or 0 if that is not known.
  double rounding_of_x = 0;
  // The same as `residual` with each row divided by its magnitude, or 0 if that is not known.
  double equilibrated_residual = 0;
};

// What the equilibrated residual must meet: three quarters of the tolerance's digits.
double equilibrated_tolerance(double tolerance);

// Collective. Throws if b or x is not finite, or the null space is not one.
KrylovResult krylov_solve(Operator& a, Operator& preconditioner, const Array<double>& b, const Array<double>& x,
                          const KrylovSettings& settings);

// The same for any number of right-hand sides, which share their passes in batches. Each has its own iteration.
std::vector<KrylovResult> krylov_solve_many(Operator& a, Operator& preconditioner, const std::vector<Array<double>>& b,
                                            const std::vector<Array<double>>& x, const KrylovSettings& settings);

}  // namespace cairn
