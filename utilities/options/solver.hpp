// The options that concern a solver as a whole.
#pragma once

#include "utilities/options/kernels.hpp"

namespace cairn {

enum class PreconditionerKind { amg, ilu, jacobi, none, ldlt, cpr };
enum class Refresh { automatic, finest, galerkin, setup };

struct SolverOptions {
  PreconditionerKind preconditioner = PreconditionerKind::amg;
  bool fallback = true;
  Provider provider = Provider::cairn;
  Refresh refresh = Refresh::automatic;
  bool timers = false;
};

}  // namespace cairn
