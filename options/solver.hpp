// The options that concern a solver, or a context, as a whole.
#pragma once

#include "options/kernels.hpp"
#include "options/methods.hpp"
#include "utilities/transport.hpp"

namespace cairn {

enum class Refresh { automatic, finest, galerkin, setup };
enum class DeviceMessages { automatic, off, on };

// These hold for a whole context, whichever of its solvers they are set on.
struct ContextOptions {
  double memory_limit = 0;
  DeviceMessages device_messages = DeviceMessages::automatic;
  Transport transport = Transport::automatic;
};

struct SolverOptions {
  PreconditionerKind preconditioner = PreconditionerKind::automatic;
  bool fallback = true;
  Provider provider = Provider::cairn;
  Refresh refresh = Refresh::automatic;
  bool timers = false;
};

}  // namespace cairn
