// Builds the levels of the AMG preconditioner, and hands them to its cycle. Every call is collective.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "amg/defaults/properties.hpp"
#include "amg/setup/hints.hpp"
#include "amg/setup/transfers.hpp"
#include "amg/solve/cycle.hpp"
#include "options/options.hpp"
#include "parcsr/exchange/gathering.hpp"
#include "parcsr/operators/level_report.hpp"
#include "parcsr/products/repeated_galerkin.hpp"

namespace cairn {

class Hierarchy {
 public:
  using Progress = LevelProgress;

  // With `keep_transfers` it holds on to what refresh_galerkin() needs.
  Hierarchy(Context& context, const ParCsr& a, const Options& options, bool keep_transfers = false,
            const Progress& progress = {}, Hints hints = {});

  // With the choices that were made for "auto".
  const Options& options() const { return options_; }
  const std::vector<LevelReport>& levels() const { return levels_; }
  const Hints& hints() const { return hints_; }
  bool keeps_transfers() const { return keep_transfers_; }

  // Both take a matrix with the same rows, and return false, with nothing changed, if it is too unlike the first for
  // the choices that were made. After a failure the hierarchy must be built anew.
  bool refresh_finest(const ParCsr& a) { return refresh(a, 0); }
  bool refresh_galerkin(const ParCsr& a) { return refresh(a, static_cast<int>(transfers_.size())); }
  // Takes `sweeps` and `coarse_sweeps`, unless `a` has other values than the levels were made from.
  bool change_sweeps(const ParCsr& a, const Options& options);

  const MatrixProperties& properties() const { return properties_; }
  // Where the properties say that rows are scaled, the cycle is that of W A, and this is the diagonal of W.
  const Array<double>& row_weights() const { return row_weights_; }
  Cycle& cycle() const { return *cycle_; }
  // Null on all ranks, unless the cycle can stand in for `a` with its present values.
  RoundedSystem* rounded_system(const ParCsr& a) const;

 private:
  void build(Grid grid, const Progress& progress);
  bool refresh(const ParCsr& a, int products);

  Context& context() const { return context_; }
  Grid as_seen_by_the_cycle(const Grid& finest) const;
  bool separates_components() const;
  bool works_on_callers_matrix() const;
  bool symmetric() const { return properties_.symmetric && method_->keeps_symmetry(); }
  void describe_level(int level, const std::optional<Transfers>& transfers, int rows_per_node);
  Gathering gathering_for(int level, const Partition& coarse) const;
  bool plans_products() const;
  Grid galerkin_grid(int level, const Grid& grid, Transfers& transfers);
  Grid coarse_grid(int level, const Grid& grid, Transfers& transfers);
  void set_transfers(int level, Transfers transfers);
  void set_level(int level, Grid grid);
  void finish();

  Context& context_;
  Hints hints_;
  Options options_;
  MatrixProperties properties_;
  Array<double> row_weights_;
  Array<Index> callers_rows_;  // of the finest level, if it is renumbered
  bool keep_transfers_;
  Array<double>::Identity finest_values_;  // of the matrix of the latest setup or refresh
  std::unique_ptr<TransferMethod> method_;
  // A product is formed on the ranks that have the fine level, and gathered afterwards.
  std::vector<Gathering> gatherings_;
  std::vector<Transfers> transfers_;
  std::vector<RepeatedGalerkin> products_;
  std::vector<LevelTraits> traits_;
  std::vector<LevelReport> levels_;
  std::unique_ptr<Cycle> cycle_;
};

}  // namespace cairn
