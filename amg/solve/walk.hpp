// The order of a cycle's work: smooth, restrict the residual, solve the next level, prolong, and smooth again.
//
// A V-cycle visits the next level once. A W-cycle visits it twice, and an F-cycle once as an F-cycle and once as a
// V-cycle. A level with over half the rows of the one above is visited once, or the work would grow exponentially.
#pragma once

#include <vector>

#include "amg/solve/level.hpp"

namespace cairn {

// `Passes` holds the vectors, and launches the kernels on them.
template <class Real, class Passes>
class Walk {
 public:
  Walk(Context& context, const std::vector<Level<Real>>& levels, const Passes& passes, bool transposed)
      : context_(context), levels_(levels), passes_(passes), transposed_(transposed) {}

  // From the finest level's b and its first_step(). leave(iterate) hands over the result, of so many bytes a row.
  template <class Leave>
  void run(CycleShape shape, double result_bytes, const Leave& leave) const {
    const Level<Real>& top = levels_.front();
    const Iterate<Real> iterate = solve(0, shape, top.fuses_last_step());
    const double matrix_bytes = top.fuses_last_step() ? top.a.couplings.bytes() + top.vector_bytes(2) : 0;
    const Phase phase = timed("sweep", 0, matrix_bytes, top.vector_bytes(2) + result_bytes * top.rows);
    leave(iterate);
  }

  Phase timed(const char* name, int number, double matrix_bytes, double vector_bytes) const {
    return {context_.timers(), name, number, matrix_bytes + passes_.columns() * vector_bytes};
  }

 private:
  // From a level's b and its first_step(). Leaves out the last step if it `spares_last`.
  Iterate<Real> solve(int number, CycleShape shape, bool spares_last = false) const {
    const Level<Real>& level = levels_[number];
    Iterate<Real> iterate = passes_.vectors(number);
    iterate.zero = !level.fuses_first_step();
    if (level.direct) {
      const Phase phase = timed("coarsest solve", number, 0, 0);
      passes_.solve_directly(number, iterate);
    } else {
      improve(number, shape, level.fuses_first_step(), spares_last, iterate);
    }
    return iterate;
  }

  void improve(int number, CycleShape shape, bool spares_first, bool spares_last, Iterate<Real>& iterate) const {
    const Schedule& steps = levels_[number].steps;
    for (std::size_t k = spares_first ? 1 : 0; k < steps.down.size(); ++k) relax(number, steps.down[k], iterate);
    if (number + 1 < static_cast<int>(levels_.size())) correct(number, shape, iterate);
    for (std::size_t k = 0; k + (spares_last ? 1 : 0) < steps.up.size(); ++k) relax(number, steps.up[k], iterate);
  }

  void relax(int number, const Step& step, Iterate<Real>& iterate) const {
    const Level<Real>& level = levels_[number];
    const Phase phase =
        timed("sweep", number, level.a.couplings.bytes() + level.vector_bytes(2), level.vector_bytes(3));
    passes_.relax(number, step, iterate);
    iterate.zero = false;
  }

  Real* residual(int number, const Iterate<Real>& iterate) const {
    if (iterate.zero) return iterate.b;
    const Level<Real>& level = levels_[number];
    const Phase phase =
        timed("residual", number, level.a.couplings.bytes() + level.vector_bytes(1), level.vector_bytes(3));
    return passes_.residual(number, iterate);
  }

  void correct(int number, CycleShape shape, Iterate<Real>& iterate) const {
    const Level<Real>& level = levels_[number];
    const Level<Real>& coarse = levels_[number + 1];
    Real* const fine_residual = residual(number, iterate);
    {
      const Phase phase = timed("restriction", number, level.r.weights.bytes() + coarse.vector_bytes(1),
                                level.vector_bytes(1) + coarse.vector_bytes(2));
      passes_.restrict_to_next(number, fine_residual);
    }
    const bool twice = shape != CycleShape::v && !coarse.direct && 2 * coarse.global_rows <= level.global_rows;
    CycleShape first = shape, second = shape == CycleShape::w ? shape : CycleShape::v;
    if (twice && transposed_) std::swap(first, second);
    Iterate<Real> correction = solve(number + 1, first);
    if (twice) improve(number + 1, second, false, false, correction);
    const Phase phase =
        timed("prolongation", number, level.p.weights.bytes(), level.vector_bytes(2) + coarse.vector_bytes(1));
    passes_.prolong(number, correction.x, iterate.x);
    iterate.zero = false;
  }

  Context& context_;
  const std::vector<Level<Real>>& levels_;
  const Passes& passes_;
  bool transposed_;
};

}  // namespace cairn
