// An AMS that serves as a preconditioner, in whose place Cairn runs its own auxiliary-space method.
#pragma once

#include "plugins/run/taken.hpp"

namespace cairn::takeover {

class TakenAms final : public Taken {
 public:
  // Whether it is one cycle, with a gradient and vertices or a whole interpolation, and no word of a singular matrix.
  static bool suits(const hypre_AMSData& ams);

  TakenAms(hypre_AMSData* ams, hypre_ParCSRMatrix* a, plugin::Context context, const Settings& settings);

  Method kind() const override { return Method::ams; }
  void solve(const System& system, bool transposed) override;

 private:
  void show_matrix(hypre_ParCSRMatrix* a) override { ams_->A = a; }
  void pass_on(const char* name, hypre_ParCSRMatrix* matrix);

  hypre_AMSData* ams_;
};

}  // namespace cairn::takeover
