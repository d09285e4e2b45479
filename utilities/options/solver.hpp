// The options that concern a solver as a whole.
#pragma once

#include "utilities/options/kernels.hpp"

namespace cairn {

enum class Refresh { automatic, finest, galerkin, setup };

struct SolverOptions {
  Provider provider = Provider::cairn;
  Refresh refresh = Refresh::automatic;
  bool timers = false;
};

}  // namespace cairn
