// A BoomerAMG whose work Cairn does. To hypre it looks like a hierarchy of one level. Every call but the destructor is
// collective, and throws where hypre should do the work itself.
#pragma once

#include <_hypre_parcsr_ls.h>

#include "plugins/run/whole_solve.hpp"

namespace cairn::takeover {

class TakenAmg {
 public:
  TakenAmg(hypre_ParAMGData* amg, hypre_ParCSRMatrix* a, plugin::Context context, const Settings& settings);
  TakenAmg(const TakenAmg&) = delete;
  TakenAmg& operator=(const TakenAmg&) = delete;
  ~TakenAmg() = default;

  // False if the setup cannot be a refresh of this one.
  bool refresh(hypre_ParCSRMatrix* a);
  // Takes back what hypre was shown. It is not collective.
  void leave_hypre() noexcept;

  // As BoomerAMG's solve: so many cycles from x, or with a tolerance a whole solve.
  void solve(const System& system, bool transposed);
  Reached solve_whole(const System& system, const Goal& goal);

 private:
  void set_up(hypre_ParCSRMatrix* a);
  void run_cycles(const System& system, bool transposed);
  void cycle(hypre_ParVector* r, hypre_ParVector* z, bool transposed);
  hypre_ParVector* kept_residual(hypre_ParVector* like);

  hypre_ParAMGData* amg_;
  const Settings& settings_;
  plugin::Preconditioner cairn_;
  bool other_operator_ = false, shown_ = false;
};

}  // namespace cairn::takeover
