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

  void note_solve(int iterations) {
    iterations_ = iterations;
    if (fresh_iterations_ == 0) fresh_iterations_ = iterations;
  }

  Refresh next() const {
    if (iterations_ <= tolerated_growth * fresh_iterations_ + 1 || fresh_iterations_ == 0) return Refresh::finest;
    return latest_ == Refresh::galerkin ? Refresh::setup : Refresh::galerkin;
  }

 private:
  static constexpr double tolerated_growth = 1.25;

  Refresh latest_ = Refresh::setup;
  int fresh_iterations_ = 0, iterations_ = 0;
};

}  // namespace cairn
