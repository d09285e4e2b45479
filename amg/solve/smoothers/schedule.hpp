// Every smoother is a list of steps  x += w M (b - A x),  each on all points or on the coarse or fine ones alone.
// This file makes the lists; a Relaxer holds M. Where the method bounds the spectrum of M A, the weights are the
// inverse roots of a Chebyshev polynomial.
#pragma once

#include <functional>
#include <vector>

#include "amg/solve/smoothers/method.hpp"
#include "amg/solve/smoothers/points.hpp"
#include "options/cycle.hpp"

namespace cairn {

struct Step {
  double weight = 1;
  Part part = Part::all;
  bool backward = false;
};

struct Schedule {
  std::vector<Step> down, up;
};

// Of one level, with nothing left open but the weight.
struct SmootherSettings {
  Smoother kind = Smoother::l1_jacobi;
  std::optional<double> weight;
  int down_sweeps = 1, up_sweeps = 1;
  SweepDirection direction = SweepDirection::mirrored;
  SweepOrder order = SweepOrder::all;
  int chebyshev_degree = 2;
  int ilu_iterations = 0;
  bool symmetric = false;   // the matrix
  bool convective = false;  // as in LevelTraits

  bool has(SmootherMethod::Trait trait) const { return method_of(kind).has(trait); }
  bool by_parts() const { return order != SweepOrder::all; }
};

struct LevelPlace {
  bool finest = true, coarsest = false;
  bool has_parts = false;                      // the next level's points are among this one's
  bool has_nodes = false;                      // of several rows
  bool symmetric = false, convective = false;  // as in LevelTraits
};

// Throws if the options leave a level without a sweep.
SmootherSettings smoother_settings(const CycleOptions& options, LevelPlace place);

bool needs_eigenvalue(const SmootherSettings& settings);

// `estimate` gives the largest eigenvalue of M A from below, and is called only where that is needed.
Schedule make_schedule(const SmootherSettings& settings, const std::function<double()>& estimate);

// The steps of the transposed cycle.
Schedule transposed(const Schedule& schedule);

// Whether the cycle is symmetric, as CG needs it, given a symmetric matrix and R = P^T. It holds for whatever `sweeps`
// and `coarse_sweeps` become if they are still at auto.
bool makes_symmetric_cycle(const CycleOptions& options);

}  // namespace cairn
