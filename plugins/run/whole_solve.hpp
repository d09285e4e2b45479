// A solve that Cairn's own Krylov method makes in the place of hypre's. It is collective.
#pragma once

#include <optional>
#include <vector>

#include "plugins/hypre/parcsr.hpp"
#include "plugins/run/settings.hpp"

namespace cairn::takeover {

struct System {
  hypre_ParCSRMatrix* a;
  hypre_ParVector *b, *x;
};

// The solve ends at a residual of at most `tolerance` times b, or of `absolute`.
struct Goal {
  double tolerance = 0, absolute = 0;
  int64_t max_iterations = 0;
  bool symmetric = false;          // the program says that A is
  bool in_cycles_norm = false;     // sqrt(r . M r), as PCG has it by default
  bool relative_to_start = false;  // to the first residual, and not to b
  bool prints = false, logs = false;
  hypre_ParVector* residual = nullptr;  // is to hold b - A x, unless it is null
};

struct Reached {
  bool converged = false;
  int iterations = 0;
  double residual = 0;  // relative, and in the goal's norm
  double b_norm = 0;
  std::vector<double> history;  // of the relative residual, if the goal logs or prints
  std::string shortfall;        // why it has not converged
};

// Whether a solve that fell short is one for hypre's own BoomerAMG to try. It is not if rounding stopped it, or a limit
// on the iterations so low that it is a budget.
bool has_failed(const Reached& reached, const Goal& goal);

// `other_operator` says whether a solve since the setup has had another matrix, and is kept up to date.
Reached solve_whole(plugin::Preconditioner& cairn, const Settings& settings, const System& system, const Goal& goal,
                    bool& other_operator);

}  // namespace cairn::takeover
