#include "plugins/hypre/cairn_hypre.h"

#include "plugins/hypre/parcsr.hpp"

using namespace cairn::plugin;

namespace {

// What a HYPRE_Solver points to. The hypres that have HYPRE_PCGSetPreconditioner find the functions at its start.
struct Handle {
#ifdef hypre_SolverSetup
  hypre_Solver base{};
#endif
  std::unique_ptr<Preconditioner> preconditioner;
};

Preconditioner& within(HYPRE_Solver solver) {
  return *reinterpret_cast<Handle*>(require(solver, "preconditioner"))->preconditioner;
}

thread_local Outcome last_failure;

template <class Work>
HYPRE_Int guard(const Work& work) noexcept {
  const Outcome outcome = attempt(work);
  if (outcome.status == CAIRN_SUCCESS) return 0;
  last_failure = outcome;
  const HYPRE_Int code = outcome.status == CAIRN_OUT_OF_MEMORY ? HYPRE_ERROR_MEMORY : HYPRE_ERROR_GENERIC;
  hypre_error_w_msg(code, outcome.message.data());
  return code;
}

}  // namespace

HYPRE_Int cairn_hypre_create(const char* backend, MPI_Comm communicator, HYPRE_Solver* preconditioner) {
  if (preconditioner != nullptr) *preconditioner = nullptr;
  return guard([&] {
    auto handle = std::make_unique<Handle>();
    handle->preconditioner =
        std::make_unique<Preconditioner>(open_hypre_context(require(backend, "backend"), communicator), communicator);
    together(communicator, [&] { require(preconditioner, "preconditioner"); });
    handle->preconditioner->set_option("refresh", "setup");  // as hypre's own preconditioners do
#ifdef hypre_SolverSetup
    handle->base.setup = reinterpret_cast<HYPRE_PtrToSolverFcn>(cairn_hypre_setup);
    handle->base.solve = reinterpret_cast<HYPRE_PtrToSolverFcn>(cairn_hypre_solve);
    handle->base.destroy = cairn_hypre_destroy;
#endif
    *preconditioner = reinterpret_cast<HYPRE_Solver>(handle.release());
  });
}

HYPRE_Int cairn_hypre_destroy(HYPRE_Solver preconditioner) {
  delete reinterpret_cast<Handle*>(preconditioner);
  return 0;
}

HYPRE_Int cairn_hypre_set_option(HYPRE_Solver preconditioner, const char* name, const char* value) {
  return guard([&] {
    refuse_krylov_option(name);
    within(preconditioner).set_option(name, value);
  });
}

HYPRE_Int cairn_hypre_get_solver(HYPRE_Solver preconditioner, cairn_solver** solver) {
  return guard([&] { *require(solver, "solver") = within(preconditioner).solver(); });
}

HYPRE_Int cairn_hypre_setup(HYPRE_Solver preconditioner, HYPRE_ParCSRMatrix matrix, HYPRE_ParVector /*b*/,
                            HYPRE_ParVector /*x*/) {
  return guard([&] {
    Preconditioner& m = within(preconditioner);
    m.setup([&] { return read_rows(matrix, m.ranks()); });
  });
}

HYPRE_Int cairn_hypre_solve(HYPRE_Solver preconditioner, HYPRE_ParCSRMatrix /*matrix*/, HYPRE_ParVector b,
                            HYPRE_ParVector x) {
  const HYPRE_Int error = guard([&] { apply(within(preconditioner), b, x); });
  // hypre's methods do not look at the code, and PCG would take zeros for a sign that it has converged.
  if (error != 0) fill_with_nan(x);
  return error;
}

const char* cairn_hypre_last_error() { return last_failure.message.data(); }
