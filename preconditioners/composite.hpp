// What all preconditioners that consist of parts share.
#pragma once

#include <deque>

#include "preconditioners/inner_solver.hpp"

namespace cairn {

class Composite : public Preconditioner, protected Operator {
 public:
  Operator& inverse() final { return *this; }
  void apply_scaled(const double* r, double largest, double* z) final { run({Application::linear, largest}, r, z); }
  void apply_transposed(const double* r, double largest, double* z) final {
    run({Application::transposed, largest}, r, z);
  }

  // Those of the part with the largest hierarchy.
  std::vector<LevelReport> levels() const override;
  std::string asymmetry() const override;

 protected:
  explicit Composite(const PreconditionerRequest& request) : Operator(request.context, request.matrix.diag.rows) {}

  virtual void run(Application how, const double* r, double* z) = 0;

  InnerSolver& add_part(const PreconditionerRequest& request, const PartPlan& plan, const ParCsr& matrix) {
    return parts_.emplace_back(request, plan, matrix);
  }
  // Files each part's options, and resolves krylov=auto, given whether A and the way of joining the parts are
  // symmetric.
  void fill_in_parts(Options& options, bool symmetric) const;
  bool has_symmetric_parts() const;

 private:
  void apply(const double* r, double* z) final { run({Application::fast}, r, z); }
  bool recordable() const final;

  std::deque<InnerSolver> parts_;
};

}  // namespace cairn
