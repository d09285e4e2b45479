// The options of the cycle and its smoothers.
#pragma once

#include <optional>

#include "options/methods.hpp"

namespace cairn {

enum class CycleShape { automatic, v, w, f };
enum class SweepDirection { mirrored, forward, backward, symmetric };
enum class SweepOrder { automatic, all, fc, ffc };
enum class CoarseSolver { dense, ldlt, smoother, diagonal };
enum class Precision { automatic, mixed, single, full };

struct CycleOptions {
  CycleShape cycle = CycleShape::automatic;
  Smoother smoother = Smoother::automatic;
  std::optional<double> smoother_weight;
  std::optional<int> sweeps;
  std::optional<int> coarse_sweeps;
  std::optional<int> down_sweeps;
  std::optional<int> up_sweeps;
  std::optional<int> coarsest_sweeps;
  SweepDirection sweep_direction = SweepDirection::mirrored;
  SweepOrder sweep_order = SweepOrder::automatic;
  int chebyshev_degree = 2;
  int eigenvalue_steps = 10;
  int ilu_iterations = 0;
  CoarseSolver coarse_solver = CoarseSolver::dense;
  Precision precision = Precision::automatic;
};

}  // namespace cairn
