// The functions of hypre's that the front stands in for. They are the inner ones, which the public ones call, and
// which AMS, ADS and MGR call directly.
#include <HYPRE_config.h>

#include <atomic>
#include <utility>

#include "plugins/run/linkage.hpp"
#include "plugins/run/report.hpp"

#define CAIRN_DECLARE_CALL(name) CAIRN_DECLARE_REAL(name, void*, void*, void*, void*)

CAIRN_DECLARE_CALL(hypre_BoomerAMGSetup)
CAIRN_DECLARE_CALL(hypre_BoomerAMGDDSetup)
CAIRN_DECLARE_REAL(hypre_BoomerAMGDestroy, void*)

using namespace cairn::takeover;

namespace {

// Opened by the first setup.
std::atomic<Engine*> engine{nullptr};

// Within a setup that is hypre's, or a solver's that reads the hierarchy, BoomerAMG stays hypre's.
thread_local bool within_real_setup = false;
thread_local const char* reader_of_hierarchy = nullptr;

Code real_setup(void* amg, void* a, void* b, void* x) {
  const bool outer = std::exchange(within_real_setup, true);
  const Code code = CAIRN_REAL(hypre_BoomerAMGSetup)(amg, a, b, x);
  within_real_setup = outer;
  return code;
}

bool release(void* amg) { return engine != nullptr && engine.load()->release(amg); }

void give_back(void* amg, void* a, void* b, void* x, const std::string& reason) {
  release(amg);
  note_given_back(reason);
  real_setup(amg, a, b, x);
}

// Returns why not, or nothing.
std::string take_over(void* amg, void* a) {
  static const std::string obstacle = [] {
    std::string reason;
    engine = load_engine({give_back}, reason);
    return reason;
  }();
  if (engine == nullptr) return obstacle;
  if (reader_of_hierarchy != nullptr) return std::string(reader_of_hierarchy) + " reads BoomerAMG's hierarchy";
  return engine.load()->set_up(amg, a);
}

Code set_up_reader(const char* name, Call real, void* solver, void* a, void* b, void* x) {
  const char* const outer = std::exchange(reader_of_hierarchy, name);
  const Code code = real(solver, a, b, x);
  reader_of_hierarchy = outer;
  return code;
}

Code solve(Method method, Call real, void* solver, void* a, void* b, void* x) {
  return engine != nullptr ? engine.load()->solve(method, real, solver, a, b, x) : real(solver, a, b, x);
}

}  // namespace

extern "C" Code CAIRN_HOOK(hypre_BoomerAMGSetup)(void* amg, void* a, void* b, void* x) {
  if (within_real_setup) return real_setup(amg, a, b, x);
  const std::string reason = take_over(amg, a);
  note_setup(reason);
  if (reason.empty()) return 0;
  release(amg);
  return real_setup(amg, a, b, x);
}

extern "C" Code CAIRN_HOOK(hypre_BoomerAMGDestroy)(void* amg) {
  release(amg);
  return CAIRN_REAL(hypre_BoomerAMGDestroy)(amg);
}

extern "C" Code CAIRN_HOOK(hypre_BoomerAMGDDSetup)(void* solver, void* a, void* b, void* x) {
  if (engine != nullptr) release(engine.load()->amg_of_domain_decomposition(solver));
  return set_up_reader("AMG-DD", CAIRN_REAL(hypre_BoomerAMGDDSetup), solver, a, b, x);
}

#if HYPRE_RELEASE_NUMBER < 30000 || !defined(CAIRN_RELINKED)
CAIRN_DECLARE_CALL(hypre_MaxwellTV_Setup)
extern "C" Code CAIRN_HOOK(hypre_MaxwellTV_Setup)(void* solver, void* a, void* b, void* x) {
  return set_up_reader("the structured Maxwell solver", CAIRN_REAL(hypre_MaxwellTV_Setup), solver, a, b, x);
}
#endif

#define CAIRN_HOOK_SOLVE(name, method)                                        \
  CAIRN_DECLARE_CALL(name)                                                    \
  extern "C" Code CAIRN_HOOK(name)(void* solver, void* a, void* b, void* x) { \
    return solve(Method::method, CAIRN_REAL(name), solver, a, b, x);          \
  }

CAIRN_HOOK_SOLVE(hypre_BoomerAMGSolve, amg)
CAIRN_HOOK_SOLVE(hypre_BoomerAMGSolveT, transposed_amg)
CAIRN_HOOK_SOLVE(hypre_PCGSolve, pcg)
CAIRN_HOOK_SOLVE(hypre_GMRESSolve, gmres)
CAIRN_HOOK_SOLVE(hypre_FlexGMRESSolve, flexible_gmres)
CAIRN_HOOK_SOLVE(hypre_BiCGSTABSolve, bicgstab)
