// The takeover of BoomerAMG has two halves. The front (hooks, report, and one of the two linkages) stands in for a few
// of hypre's functions, and knows no type of hypre's or MPI's, so that it loads beside any. The engine reads
// hypre's structures, and runs only once the front has made sure that they are those that it was compiled for.
#pragma once

#include <cstdint>
#include <string>

namespace cairn::takeover {

// hypre's integer has 32 or 64 bits. Either is returned in the same register.
using Code = std::int64_t;
// hypre's setups and solves take the solver, A, b and x.
using Call = Code (*)(void* solver, void* a, void* b, void* x);

enum class Method { amg, transposed_amg, ams, pcg, gmres, flexible_gmres, bicgstab };

// What the front does for the engine.
struct Front {
  // Runs hypre's own setup, for a solver that was taken over and has met something that Cairn cannot do.
  void (*give_back)(Method kind, void* solver, void* a, void* b, void* x, const std::string& reason);
};

// Every call but release() is collective.
class Engine {
 public:
  virtual ~Engine() = default;

  // Of a BoomerAMG or an AMS. Returns why it did not take the setup over, or nothing.
  virtual std::string set_up(Method kind, void* solver, void* a) noexcept = 0;
  // Passes to `hypres` what is not Cairn's to solve.
  virtual Code solve(Method method, Call hypres, void* solver, void* a, void* b, void* x) noexcept = 0;
  // Leaves a solver as hypre made it. Returns whether it had been taken over.
  virtual bool release(void* solver) noexcept = 0;
  // That of its latest setup.
  virtual void* matrix_of_ams(void* ams) const noexcept = 0;

  // The BoomerAMG within an AMG-DD solver.
  virtual void* amg_of_domain_decomposition(void* solver) const noexcept = 0;
};

// Null, with the reason in `obstacle`, if this process cannot have one. It lasts until the process ends.
extern "C" __attribute__((visibility("default"))) Engine* cairn_takeover_open(const Front& front,
                                                                              std::string& obstacle);

}  // namespace cairn::takeover
