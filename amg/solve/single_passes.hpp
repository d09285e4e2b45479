// A cycle's vectors and launches for one right-hand side.
#pragma once

#include <array>
#include <vector>

#include "amg/solve/level.hpp"

namespace cairn {

template <class Real>
class SinglePasses {
 public:
  SinglePasses(Context& context, const std::vector<Level<Real>>& levels) : context_(context), levels_(levels) {}

  void allocate() {
    vectors_.resize(levels_.size());
    for (std::size_t number = 0; number < levels_.size(); ++number) {
      const Index size = levels_[number].vector_size;
      for (Array<Real>& vector : vectors_[number]) {
        if (vector.size() != size) vector = Array<Real>(context_, size);
      }
    }
  }

  static int columns() { return 1; }
  Iterate<Real> vectors(int number) const {
    const auto& [b, x, spare] = vectors_[number];
    return {b, x, spare, false};
  }

  FirstSweep<Real> first_sweep(int number) const {
    const auto [inverse_diagonal, weight] = levels_[number].first_step();
    return {inverse_diagonal, weight, vectors(number).b, vectors(number).x};
  }

  void enter(const double* r, double scale) const {
    launch(context_, levels_[0].rows, EnterCycle<Real>{r, {levels_[0].callers_rows}, scale, first_sweep(0)});
  }

  void relax(int number, const Step& step, Iterate<Real>& iterate) const {
    levels_[number].relaxer->relax(context_, levels_[number].a, step, iterate);
  }

  Real* residual(int number, const Iterate<Real>& iterate) const {
    return residual_of(context_, levels_[number].a, iterate);
  }

  void restrict_to_next(int number, Real* residual) const {
    const Transfer<Real>& r = levels_[number].r;
    r.halo.gather_and_launch(context_, r.halo.joined(residual),
                             Restrict<Real>{r.weights.view(), residual, first_sweep(number + 1)}, r.weights.shape());
  }

  void solve_directly(int number, const Iterate<Real>& iterate) const {
    levels_[number].direct->solve(iterate.b, iterate.x);
  }

  void prolong(int number, Real* correction, Real* x) const {
    const Transfer<Real>& p = levels_[number].p;
    p.halo.gather_and_launch(context_, p.halo.joined(correction), Prolong<Real>{p.weights.view(), correction, x},
                             p.weights.shape());
  }

  // Makes the last step too, where the level fuses it.
  template <class Result>
  void leave(const Iterate<Real>& iterate, const CycleExit<Result>& exit, double* dot) const {
    const Level<Real>& top = levels_[0];
    if (!top.fuses_last_step()) {
      return reduce_into(context_, top.rows, LeaveCycle<Real, Result>{iterate.b, iterate.x, exit}, dot);
    }
    const auto [inverse_diagonal, weight] = top.point_step(top.steps.up.back());
    top.a.halo.gather_and_reduce(
        context_, top.a.halo.joined(iterate.x),
        LastSweep<Real, Result>{{top.a.view(), inverse_diagonal, weight, iterate.b, iterate.x}, exit}, dot,
        top.a.couplings.shape());
  }

 private:
  Context& context_;
  const std::vector<Level<Real>>& levels_;
  std::vector<std::array<Array<Real>, 3>> vectors_;
};

}  // namespace cairn
