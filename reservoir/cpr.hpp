// The constrained pressure residual preconditioner: one AMG cycle on the pressure, then block ILU(0) on what is left.
//
//   z = P AMG(W r),   z += ILU(r - A z)
//
// Every call is collective.
#pragma once

#include <memory>
#include <optional>

#include "amg/hierarchy.hpp"
#include "parcsr/operators/matrix_operator.hpp"
#include "parcsr/operators/rank_ilu.hpp"
#include "reservoir/pressure.hpp"

namespace cairn {

class Cpr final : public Operator {
 public:
  // Without `callers_weights`, which each refresh reads again, it takes those of quasi-IMPES.
  Cpr(Context& context, const ParCsr& a, const Options& options, std::optional<Array<double>> callers_weights,
      bool keep_transfers = false, const Hierarchy::Progress& progress = {});

  // Of the pressure. Its options hold the choices that were made for "auto".
  const Hierarchy& hierarchy() const { return *hierarchy_; }

  // The weights and the factors are always renewed; `kind` says how much of the hierarchy is. After false, or a
  // failure, it must be built anew.
  bool refresh(const ParCsr& a, Refresh kind);

  bool recordable() const override { return hierarchy_->cycle().recordable(); }
  void apply(const double* r, double* z) override;
  // For any r, given its largest magnitude; linear to the last digits.
  void apply_scaled(const double* r, double largest, double* z);

 private:
  // `cycle` turns r_p_ into x_p_.
  void run_stages(const double* r, double* z, const std::function<void()>& cycle);
  // Sets all but the hierarchy, and returns the matrix for that.
  ParCsr take_values(const ParCsr& a, const JoinedCsr& joined);

  Options options_;
  CellLayout cells_{};
  std::optional<Array<double>> callers_weights_;
  Array<double> weights_, r_p_, x_p_, rest_;
  std::optional<MatrixOperator> pressure_columns_;
  std::optional<RankIlu> ilu_;
  std::unique_ptr<Hierarchy> hierarchy_;
};

}  // namespace cairn
