// refresh=auto: takes the cheapest refresh while the values stay near those that the hierarchy was built for, and the
// iteration count near that of a fresh one.
#pragma once

#include <algorithm>

#include "krylov/krylov.hpp"
#include "options/solver.hpp"
#include "solver/drift.hpp"

namespace cairn {

class RefreshPolicy {
 public:
  void note_refresh(Refresh done) {
    latest_ = done;
    if (done == Refresh::setup) fresh_iterations_ = 0;
  }

  // A caller's own Krylov method shows no iteration count, so nothing would tell of a stale hierarchy.
  void note_apply() { unwatched_ = true; }

  void note_solve(int iterations) {
    unwatched_ = false;
    iterations_ = iterations;
    if (fresh_iterations_ == 0) fresh_iterations_ = iterations;
  }

  bool stale() const { return latest_ != Refresh::setup; }

  // With a stale hierarchy.
  Patience patience() const {
    const int fresh = fresh_iterations_ == 0 ? usual_iterations : fresh_iterations_;
    return {std::max(4, fresh / 3), tolerated_growth * fresh + 2};
  }

  // Interpolation is as old as the setup, and coarse matrices as the latest refresh that made them.
  Refresh next(const Drift& of_interpolation = {}, const Drift& of_coarse_matrices = {}) const {
    if (of_interpolation.unevenness > 0.75 || of_interpolation.dominance > 2) return Refresh::setup;
    const Refresh least = by_iterations();
    return least == Refresh::finest && (unwatched_ || of_coarse_matrices.scale > 0.3) ? Refresh::galerkin : least;
  }

 private:
  static constexpr double tolerated_growth = 1.25;
  static constexpr int usual_iterations = 20;

  Refresh by_iterations() const {
    if (unwatched_) return Refresh::finest;
    if (iterations_ <= tolerated_growth * fresh_iterations_ + 1 || fresh_iterations_ == 0) return Refresh::finest;
    return latest_ == Refresh::galerkin ? Refresh::setup : Refresh::galerkin;
  }

  Refresh latest_ = Refresh::setup;
  int fresh_iterations_ = 0, iterations_ = 0;
  bool unwatched_ = false;
};

}  // namespace cairn
