// A BoomerAMG whose work Cairn does. To hypre it looks like a hierarchy of one level.
#pragma once

#include "plugins/run/taken.hpp"

namespace cairn::takeover {

class TakenAmg final : public Taken {
 public:
  TakenAmg(hypre_ParAMGData* amg, hypre_ParCSRMatrix* a, plugin::Context context, const Settings& settings);

  Method kind() const override { return Method::amg; }
  // So many cycles from x, or with a tolerance a whole solve.
  void solve(const System& system, bool transposed) override;
  void leave_hypre() noexcept override;

 private:
  void show_matrix(hypre_ParCSRMatrix* a) override;
  void run_cycles(const System& system, bool transposed);
  hypre_ParVector* kept_residual(hypre_ParVector* like);

  hypre_ParAMGData* amg_;
  bool shown_ = false;
};

}  // namespace cairn::takeover
