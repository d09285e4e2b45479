// Reads the goal from the data of one of hypre's Krylov methods, and writes the result there.
#pragma once

#include <_hypre_parcsr_ls.h>

#include <optional>
#include <type_traits>

#include "plugins/run/whole_solve.hpp"

#if __has_include(<_hypre_krylov.h>)
#include <_hypre_krylov.h>
#else
#include <krylov.h>
#endif

namespace cairn::takeover {

template <class One, class Other>
bool same_function(One* one, Other* other) {
  return reinterpret_cast<void*>(one) == reinterpret_cast<void*>(other);
}

// The BoomerAMG or AMS that is the method's preconditioner, on the product of a ParCSR matrix; else null.
template <class Data>
void* preconditioner_of(const Data& data) {
  const auto& functions = *data.functions;
  const bool is_amg =
      same_function(functions.precond, HYPRE_BoomerAMGSolve) || same_function(functions.precond, hypre_BoomerAMGSolve);
  const bool is_ams =
      same_function(functions.precond, HYPRE_AMSSolve) || same_function(functions.precond, hypre_AMSSolve);
  return (is_amg || is_ams) && same_function(functions.Matvec, hypre_ParKrylovMatvec) ? data.precond_data : nullptr;
}

// Whether the method has a rule for stopping, or a callback, that only it can follow.
inline bool has_own_rules(const hypre_PCGData& data) {
  return data.atolf > 0 || data.rtol > 0 || data.rel_change != 0 || data.hybrid != 0;
}
inline bool has_own_rules(const hypre_GMRESData& data) {
  return data.min_iter > 0 || data.rel_change != 0 || data.hybrid != 0;
}
inline bool has_own_rules(const hypre_FlexGMRESData& data) {
  return data.min_iter > 0 || data.rel_change != 0 ||
         !same_function(data.functions->modify_pc, hypre_FlexGMRESModifyPCDefault);
}
inline bool has_own_rules(const hypre_BiCGSTABData& data) { return data.min_iter > 0 || data.hybrid != 0; }

template <class Data>
std::optional<Goal> goal_of(const Data& data) {
  if (has_own_rules(data) || data.stop_crit != 0 || data.cf_tol > 0 || !(data.tol > 0 || data.a_tol > 0)) return {};
  Goal goal{data.tol, data.a_tol, data.max_iter};
  goal.prints = data.print_level > 1;
  goal.logs = data.norms != nullptr;
  goal.residual = static_cast<hypre_ParVector*>(data.r);
  if constexpr (std::is_same_v<Data, hypre_PCGData>) {
    goal.symmetric = true;
    goal.in_cycles_norm = data.two_norm == 0;
  }
  return goal;
}

template <class Data>
void record(const Reached& reached, Data& data) {
  data.converged = reached.converged ? 1 : 0;
  data.num_iterations = reached.iterations;
  data.rel_residual_norm = reached.residual;
  if (data.norms == nullptr) return;
  for (std::size_t k = 0; k <= reached.history.size() && k <= static_cast<std::size_t>(data.max_iter); ++k) {
    const double relative = k == 0 ? 1 : reached.history[k - 1];
    data.norms[k] = relative * reached.b_norm;
    if constexpr (std::is_same_v<Data, hypre_PCGData>) data.rel_norms[k] = relative;
  }
}

}  // namespace cairn::takeover
