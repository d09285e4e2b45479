// The options of the cycle and its smoothers.
#pragma once

#include <optional>

namespace cairn {

enum class Smoother { automatic, l1_jacobi, jacobi, chebyshev };
enum class Precision { automatic, mixed, single, full };

struct CycleOptions {
  Smoother smoother = Smoother::automatic;
  std::optional<double> smoother_weight;
  std::optional<int> sweeps;
  std::optional<int> coarse_sweeps;
  int chebyshev_degree = 2;
  int eigenvalue_steps = 10;
  Precision precision = Precision::automatic;
};

}  // namespace cairn
