// refresh=auto: takes the cheapest refresh while the iteration count stays near that of a fresh hierarchy.
#pragma once

#include "utilities/options/solver.hpp"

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

  Refresh next() const {
    if (unwatched_) return Refresh::galerkin;
    if (iterations_ <= tolerated_growth * fresh_iterations_ + 1 || fresh_iterations_ == 0) return Refresh::finest;
    return latest_ == Refresh::galerkin ? Refresh::setup : Refresh::galerkin;
  }

 private:
  static constexpr double tolerated_growth = 1.25;

  Refresh latest_ = Refresh::setup;
  int fresh_iterations_ = 0, iterations_ = 0;
  bool unwatched_ = false;
};

}  // namespace cairn
