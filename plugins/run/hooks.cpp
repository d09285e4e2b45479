// The functions of hypre's that the front stands in for. They are the inner ones, which the public ones call, and
// which AMS, ADS and MGR call directly.
#include <HYPRE_config.h>

#include <atomic>
#include <mutex>
#include <set>
#include <utility>

#include "plugins/run/linkage.hpp"
#include "plugins/run/report.hpp"

#define CAIRN_DECLARE_CALL(name) CAIRN_DECLARE_REAL(name, void*, void*, void*, void*)

CAIRN_DECLARE_CALL(hypre_BoomerAMGSetup)
CAIRN_DECLARE_CALL(hypre_BoomerAMGDDSetup)
CAIRN_DECLARE_REAL(hypre_BoomerAMGDestroy, void*)
CAIRN_DECLARE_CALL(hypre_AMSSetup)
CAIRN_DECLARE_REAL(hypre_AMSDestroy, void*)
CAIRN_DECLARE_REAL(hypre_AMESetAMSSolver, void*, void*)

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

// The eigensolver AME reads the vectors and matrices of these.
std::set<void*> ams_of_eigensolvers;
std::mutex eigensolvers_mutex;

bool release(void* solver) { return engine != nullptr && engine.load()->release(solver); }

// The BoomerAMGs within an AMS can still be Cairn's.
void give_back(Method kind, void* solver, void* a, void* b, void* x, const std::string& reason) {
  release(solver);
  note_given_back(reason);
  (kind == Method::ams ? CAIRN_REAL(hypre_AMSSetup) : real_setup)(solver, a, b, x);
}

// Returns why not, or nothing.
std::string take_over(Method kind, void* solver, void* a) {
  static const std::string obstacle = [] {
    std::string reason;
    engine = load_engine({give_back}, reason);
    return reason;
  }();
  if (engine == nullptr) return obstacle;
  if (reader_of_hierarchy != nullptr) return std::string(reader_of_hierarchy) + " reads BoomerAMG's hierarchy";
  return engine.load()->set_up(kind, solver, a);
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
  const std::string reason = take_over(Method::amg, amg, a);
  note_setup(reason);
  if (reason.empty()) return 0;
  release(amg);
  return real_setup(amg, a, b, x);
}

extern "C" Code CAIRN_HOOK(hypre_BoomerAMGDestroy)(void* amg) {
  release(amg);
  return CAIRN_REAL(hypre_BoomerAMGDestroy)(amg);
}

// An AMS that is taken over counts as one setup. Of any other, those of its BoomerAMGs count.
extern "C" Code CAIRN_HOOK(hypre_AMSSetup)(void* ams, void* a, void* b, void* x) {
  std::unique_lock lock(eigensolvers_mutex);
  const bool is_read = ams_of_eigensolvers.count(ams) > 0;
  lock.unlock();
  if (!is_read && !within_real_setup && take_over(Method::ams, ams, a).empty()) {
    note_setup("");
    return 0;
  }
  release(ams);
  return CAIRN_REAL(hypre_AMSSetup)(ams, a, b, x);
}

extern "C" Code CAIRN_HOOK(hypre_AMSDestroy)(void* ams) {
  release(ams);
  std::unique_lock lock(eigensolvers_mutex);
  ams_of_eigensolvers.erase(ams);
  lock.unlock();
  return CAIRN_REAL(hypre_AMSDestroy)(ams);
}

extern "C" Code CAIRN_HOOK(hypre_AMESetAMSSolver)(void* eigensolver, void* ams) {
  std::unique_lock lock(eigensolvers_mutex);
  ams_of_eigensolvers.insert(ams);
  lock.unlock();
  if (release(ams)) CAIRN_REAL(hypre_AMSSetup)(ams, engine.load()->matrix_of_ams(ams), nullptr, nullptr);
  return CAIRN_REAL(hypre_AMESetAMSSolver)(eigensolver, ams);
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
CAIRN_HOOK_SOLVE(hypre_AMSSolve, ams)
CAIRN_HOOK_SOLVE(hypre_PCGSolve, pcg)
CAIRN_HOOK_SOLVE(hypre_GMRESSolve, gmres)
CAIRN_HOOK_SOLVE(hypre_FlexGMRESSolve, flexible_gmres)
CAIRN_HOOK_SOLVE(hypre_BiCGSTABSolve, bicgstab)
