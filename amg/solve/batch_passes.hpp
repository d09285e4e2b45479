// A cycle's vectors and launches for several right-hand sides, on levels whose smoothers are of the Jacobi kind.
#pragma once

#include <array>
#include <vector>

#include "amg/solve/batch_kernels.hpp"
#include "amg/solve/level.hpp"
#include "parcsr/exchange/columns_halo.hpp"

namespace cairn {

template <class Real>
class BatchPasses {
 public:
  static bool can_take(const Level<Real>& level) { return level.direct || level.relaxer->is_block_diagonal(); }

  BatchPasses(Context& context, const std::vector<Level<Real>>& levels, int capacity)
      : context_(context), levels_(levels), capacity_(capacity) {
    for (const Level<Real>& level : levels) {
      for (Array<Real>& vector : vectors_.emplace_back()) {
        vector = Array<Real>(context, Interleaved<Real>::room(level.vector_size, capacity));
      }
    }
    if (levels.back().direct) coarsest_ = zeros<Batch<Real>>(context, Count{2} * levels.back().rows);
  }

  int capacity() const { return capacity_; }
  int columns() const { return columns_; }
  void set_columns(int count) { columns_ = count; }
  Iterate<Real> vectors(int number) const {
    const auto& [b, x, spare] = vectors_[number];
    return {b, x, spare, false};
  }

  void enter(const Columns<const double>& r) const {
    launch(context_, levels_[0].rows, EnterBatch<Real>{r, {levels_[0].callers_rows}, first_sweep(0)});
  }

  void relax(int number, const Step& step, Iterate<Real>& iterate) const {
    const Level<Real>& level = levels_[number];
    if (!level.pointwise()) {
      return launch(context_, level.rows,
                    BatchBlockStep<Real>{level.relaxer->blocks(level.a), static_cast<Real>(step.weight),
                                         view(number, residual(number, iterate)), view(number, iterate.x)});
    }
    launch(context_, level.rows,
           BatchSweep<Real>{system(number, iterate), level.point_step(step), view(number, iterate.spare)},
           level.a.couplings.shape());
    std::swap(iterate.x, iterate.spare);
  }

  Real* residual(int number, const Iterate<Real>& iterate) const {
    if (iterate.zero) return iterate.b;
    launch(context_, levels_[number].rows, BatchResidual<Real>{system(number, iterate), view(number, iterate.spare)},
           levels_[number].a.couplings.shape());
    return iterate.spare;
  }

  void restrict_to_next(int number, Real* residual) const {
    const Transfer<Real>& r = levels_[number].r;
    launch(context_, levels_[number + 1].rows,
           BatchRestrict<Real>{r.weights.view(), gathered(number, residual, r.halo), first_sweep(number + 1)},
           r.weights.shape());
  }

  void solve_directly(int number, const Iterate<Real>& iterate) const {
    const Index rows = levels_[number].rows;
    launch(context_, rows, PackRows<Interleaved<Real>>{view(number, iterate.b), nullptr, coarsest_});
    levels_[number].direct->solve(coarsest_, coarsest_ + rows, columns_);
    launch(context_, rows, UnpackRows<Real>{coarsest_ + rows, view(number, iterate.x), 0});
  }

  void prolong(int number, Real* correction, Real* x) const {
    const Transfer<Real>& p = levels_[number].p;
    launch(context_, levels_[number].rows,
           BatchProlong<Real>{p.weights.view(), gathered(number + 1, correction, p.halo), view(number, x)},
           p.weights.shape());
  }

  // Makes the last step too, where the level fuses it.
  template <class Result>
  void leave(const Iterate<Real>& iterate, const BatchExit<Result>& exit, Batch<double>* dots) const {
    const Level<Real>& top = levels_[0];
    if (!top.fuses_last_step()) {
      return reduce_into(context_, top.rows, LeaveBatch<Real, Result>{view(0, iterate.b), view(0, iterate.x), exit},
                         dots);
    }
    reduce_into(context_, top.rows,
                BatchLastSweep<Real, Result>{system(0, iterate), top.point_step(top.steps.up.back()), exit}, dots,
                top.a.couplings.shape());
  }

 private:
  Interleaved<Real> view(int number, Real* vector) const {
    return {vector, Interleaved<Real>::padded(levels_[number].vector_size), columns_};
  }
  Interleaved<Real> gathered(int number, Real* vector, const Halo& halo) const {
    gather_columns(context_, halo, view(number, vector));
    return view(number, vector);
  }
  BatchSystem<Real> system(int number, const Iterate<Real>& iterate) const {
    const LevelMatrix<Real>& a = levels_[number].a;
    return {a.view(), view(number, iterate.b), gathered(number, iterate.x, a.halo)};
  }
  BatchFirstSweep<Real> first_sweep(int number) const {
    return {levels_[number].first_step(), view(number, vectors(number).b), view(number, vectors(number).x)};
  }

  Context& context_;
  const std::vector<Level<Real>>& levels_;
  int capacity_;
  int columns_ = 0;
  std::vector<std::array<Array<Real>, 3>> vectors_;
  Array<Batch<Real>> coarsest_;  // b and then x, row by row
};

}  // namespace cairn
