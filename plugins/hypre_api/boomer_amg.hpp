#pragma once

#include <optional>

#include "plugins/hypre_api/solver.hpp"

namespace cairn::hypre_api {

class BoomerAmg : public hypre_Solver_struct {
 public:
  static constexpr const char* kind = "a BoomerAMG solver";

  // Collective.
  void setup(Matrix& a);
  void solve(const System& system);

  // A Krylov method can then run in its engine. That is also what it gets if it sets no limit at all.
  bool preconditions_with_one_cycle() const { return max_iterations ? *max_iterations == 1 : !tolerance; }
  Engine& engine();

  Kinds kinds;

 private:
  void run_cycles(const System& system, int count);

  std::optional<Engine> engine_;
  int revision_at_setup_ = 0;  // of the settings
};

}  // namespace cairn::hypre_api
