// The Krylov methods recognise this preconditioner, and let Cairn scale within their own solve.
#include "plugins/hypre_api/solver.hpp"

using namespace cairn::hypre_api;

HYPRE_Int HYPRE_ParCSRDiagScaleSetup(HYPRE_Solver /*solver*/, HYPRE_ParCSRMatrix a, HYPRE_ParVector /*b*/,
                                     HYPRE_ParVector /*x*/) {
  return guard(__func__, [&] { argument(a, 2); });
}

HYPRE_Int HYPRE_ParCSRDiagScale(HYPRE_Solver /*solver*/, HYPRE_ParCSRMatrix a, HYPRE_ParVector b, HYPRE_ParVector x) {
  return guard(__func__, [&] {
    const System system(a, b, x);
    Engine(system.a, {{"preconditioner", "jacobi"}}).apply(system);
  });
}
