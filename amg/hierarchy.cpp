#include "amg/hierarchy.hpp"

#include "amg/defaults.hpp"
#include "amg/setup/components.hpp"
#include "parcsr/operations.hpp"
#include "sparse/sliced.hpp"
#include "utilities/tuning.hpp"

namespace cairn {
namespace {

// A coarse level that keeps more of the points is not worth its cost.
constexpr double slowest_coarsening = 0.9;

}  // namespace

Hierarchy::Hierarchy(Context& context, const ParCsr& a, const Options& options, bool keep_transfers,
                     const Progress& progress)
    : Operator(context, a.diag.rows), keep_transfers_(keep_transfers) {
  Grid finest = survey(a, &character_);
  options_ = with_defaults(options, character_);
  if (tuning("TRACE", 0) != 0) std::fprintf(stderr, "sym %d agree %.3f imbalance %.2f\n", character_.symmetric, character_.agreeing_share, character_.imbalance);
  cycle_ = Cycle::create(context, options_.precision, power_of_two(-exponent_of(character_.largest_diagonal)));
  build(std::move(finest), progress);
}

Grid Hierarchy::survey(const ParCsr& a, Character* character) const {
  const Phase phase(context().timers(), "survey", 0);
  auto [grid, found] = survey_grid(context(), join(context(), a));
  if (character != nullptr) *character = found;
  return grid;
}

void Hierarchy::build(Grid grid, const Progress& progress) {
  Array<Index> components;
  if (options_.unknowns_per_node > 1) {
    components = interleaved_components(context(), grid.a.rows, options_.unknowns_per_node);
    if (tuning("DECOUPLE", 0) != 0) grid = decouple(context(), grid, components), options_.unknowns_per_node = 1;
  }
  for (int level = 0;; ++level) {
    levels_.push_back({grid.a.rows.global_size(), context().ranks().sum(Count{grid.a.local.nonzeros})});
    if (progress) progress(level, levels_.back().rows);
    std::optional<Transfers> transfers = choose_transfers(level, grid, components);
    if (!transfers) {
      set_level(level, grid, true);
      break;
    }
    Grid coarse = coarse_grid(level, grid, *transfers);
    {
      const Phase phase(context().timers(), "layout of P", level);
      cycle_->set_transfers(level, transfers->p, transfers->r);
    }
    if (keep_transfers_) transfers_.push_back(*transfers);
    transfers.reset();
    set_level(level, grid, false);
    grid = std::move(coarse);
  }
  cycle_->allocate_vectors();
}

// Returns nothing for the coarsest level. `components` moves on to the next.
std::optional<Hierarchy::Transfers> Hierarchy::choose_transfers(int level, const Grid& grid, Array<Index>& components) {
  LevelReport& report = levels_[level];
  if (report.rows <= options_.max_coarse_rows || level + 1 >= options_.max_levels) return {};
  const CoarseningSettings settings{
      level == 0 ? *options_.strength_threshold : tuning("THETAC", *options_.strength_threshold),
      options_.max_row_sum,
      options_.interpolation,
      {{options_.truncation_factor, level == 0 ? options_.max_interpolation_entries : int(tuning("KC", options_.max_interpolation_entries))}, options_.truncation_path},
      character_.symmetric,
      level < *options_.aggressive_levels};
  const bool system = options_.unknowns_per_node > 1;
  const auto [p, coarse_rows] = coarsen(context(), system ? decouple(context(), grid, components) : grid, settings, level);
  const GlobalIndex coarse = p.columns.global_size();
  if (coarse == 0 || static_cast<double>(coarse) > slowest_coarsening * static_cast<double>(report.rows)) return {};

  if (system) components = pick(context(), components, coarse_rows);
  report.interpolation_nonzeros = context().ranks().sum(Count{p.local.nonzeros});
  report.aggressive = settings.aggressive;
  const Phase phase(context().timers(), "transpose", level);
  if (options_.precision != Precision::full) snap_weights(context(), p.local);
  return Transfers{p, transpose(context(), p)};
}

Grid Hierarchy::coarse_grid(int level, const Grid& grid, const Transfers& transfers) const {
  const Phase phase(context().timers(), "galerkin", level);
  return make_grid(context(),
                   galerkin_product(context(), transfers.r, grid.a, transfers.p, options_.provider, grid.magnitudes));
}

void Hierarchy::set_level(int level, const Grid& grid, bool coarsest) {
  LevelReport& report = levels_[level];
  if (coarsest && report.rows <= options_.max_coarse_rows) {
    const Phase phase(context().timers(), "dense inverse", level);
    cycle_->set_direct(level, grid.a);
  } else {
    const Phase phase(context().timers(), "layout", level);
    cycle_->set_smoothed(level, grid,
                         {options_.smoother, options_.smoother_weight, options_.sweeps.value_or(level == 0 ? tuning("SW0", 1) : tuning("SWC", 1)),
                          options_.chebyshev_degree, options_.eigenvalue_steps, character_.symmetric});
  }
  report.bytes = static_cast<Count>(cycle_->bytes(level));
  report.smoother_weight = cycle_->smoother_weight(level);
}

void Hierarchy::refresh_finest(const ParCsr& a) {
  set_level(0, survey(a), levels_.size() == 1);
  cycle_->allocate_vectors();
}

void Hierarchy::refresh_galerkin(const ParCsr& a) {
  Grid grid = survey(a);
  const auto coarsest = static_cast<int>(transfers_.size());
  for (int level = 0; level < coarsest; ++level) {
    set_level(level, grid, false);
    grid = coarse_grid(level, grid, transfers_[level]);
  }
  set_level(coarsest, grid, true);
  cycle_->allocate_vectors();
}

void Hierarchy::apply_scaled(const double* r, double largest, double* z) {
  cycle_->apply(r, largest == 0 ? 1 : power_of_two(exponent_of(largest)), z, nullptr);
}

}  // namespace cairn
