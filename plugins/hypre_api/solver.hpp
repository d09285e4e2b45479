// What BoomerAMG and the Krylov methods have in common.
#pragma once

#include <optional>

#include "HYPRE_parcsr_ls.h"
#include "plugins/hypre_api/engine.hpp"

struct hypre_Solver_struct {
  virtual ~hypre_Solver_struct() = default;

  cairn::hypre_api::Settings settings;
  std::optional<double> tolerance;
  std::optional<int> max_iterations;
  int print_level = 0;
  cairn::hypre_api::Outcome outcome;  // of the latest solve
};

namespace cairn::hypre_api {

// Runs work(solver) for a call whose first argument is a solver of one kind.
template <class Kind, class Work>
HYPRE_Int with_solver(const char* call, HYPRE_Solver handle, const Work& work) noexcept {
  return guard(call, [&] {
    Kind* solver = dynamic_cast<Kind*>(&argument(handle, 1));
    if (solver == nullptr) throw BadArgument(1, "is not ", Kind::kind);
    work(*solver);
  });
}

}  // namespace cairn::hypre_api

// Defines HYPRE_<Name>(solver, value) as a statement about `own`, the solver.
#define SOLVER_CALL(Kind, Name, Type, statement)                               \
  HYPRE_Int HYPRE_##Name(HYPRE_Solver solver, Type value) {                    \
    return with_solver<Kind>(__func__, solver, [&](Kind& own) { statement; }); \
  }

// A setter whose meaning is in the table of choices.
#define SOLVER_CHOICE(Kind, Method, Name, Type) \
  SOLVER_CALL(Kind, Method##Set##Name, Type, own.settings.set(#Name, value))

#define COMMON_SOLVER_CALLS(Kind, Method)                                                              \
  SOLVER_CALL(Kind, Method##SetTol, HYPRE_Real, own.tolerance = not_negative(value, 2))                \
  SOLVER_CALL(Kind, Method##SetMaxIter, HYPRE_Int, own.max_iterations = not_negative(value, 2))        \
  SOLVER_CALL(Kind, Method##SetPrintLevel, HYPRE_Int, own.print_level = value)                         \
  SOLVER_CHOICE(Kind, Method, Logging, HYPRE_Int)                                                      \
  SOLVER_CALL(Kind, Method##GetNumIterations, HYPRE_Int*, argument(value, 2) = own.outcome.iterations) \
  SOLVER_CALL(Kind, Method##GetFinalRelativeResidualNorm, HYPRE_Real*, argument(value, 2) = own.outcome.residual)
