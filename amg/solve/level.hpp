// A level as the cycle holds it. Every call is collective.
#pragma once

#include <optional>

#include "amg/solve/coarse/direct_solver.hpp"
#include "amg/solve/cycle.hpp"
#include "amg/solve/smoothers/relaxer.hpp"
#include "amg/solve/smoothers/spectrum.hpp"

namespace cairn {

template <class Real>
struct Level {
  bool has_transfers = false;
  Index rows = 0;
  GlobalIndex global_rows = 0;
  Index vector_size = 0;      // with room for the ghosts of every matrix that reads the level's vectors
  Array<Index> callers_rows;  // empty unless it is the finest, and renumbered
  LevelMatrix<Real> a;
  LevelPlace place;
  RelaxerPointer<Real> relaxer;
  Schedule steps;
  KeptEstimate eigenvalue;
  std::unique_ptr<DirectSolver<Real>> direct;
  struct {
    JoinedCsr matrix;
    double scale = 1;
    CoarseSolver kind = CoarseSolver::dense;
  } solved;  // what `direct` was made from
  Transfer<Real> p, r;

  // It lets go of the grid's facts before it makes the slices, which is often setup's peak of memory.
  void set_smoothed(Context& context, int number, Grid grid, Packing packing, const CycleOptions& options,
                    const LevelTraits& traits);
  void set_steps(Context& context, int number, const CycleOptions& options);
  void set_direct(Context& context, const JoinedCsr& matrix, double scale, CoarseSolver kind);

  bool pointwise() const { return relaxer && relaxer->diagonal(Part::all) != nullptr; }
  PointStep<Real> point_step(const Step& step) const {
    return {*relaxer->diagonal(step.part), static_cast<Real>(step.weight)};
  }
  // The kernel that writes b makes the first step too, if it can. Otherwise it makes x zero.
  bool fuses_first_step() const { return pointwise() && !steps.down.empty(); }
  PointStep<Real> first_step() const {
    return fuses_first_step() ? point_step(steps.down.front()) : PointStep<Real>{a.inverse_diagonal, 0};
  }
  // On the finest level, the kernel that hands over the result makes the last step, if it can.
  bool fuses_last_step() const { return pointwise() && !steps.up.empty(); }

  double vector_bytes(double vectors) const { return vectors * sizeof(Real) * rows; }
  double bytes() const;
  double mean_weight() const;
  Traffic traffic() const;
};

extern template struct Level<float>;
extern template struct Level<double>;

}  // namespace cairn
