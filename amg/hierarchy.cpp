#include "amg/hierarchy.hpp"

#include "amg/defaults.hpp"
#include "amg/setup/components.hpp"
#include "parcsr/operations.hpp"
#include "sparse/sliced.hpp"

namespace cairn {
namespace {

// A coarse level that keeps more of the points is not worth its cost.
constexpr double slowest_coarsening = 0.9;

}  // namespace

Hierarchy::Hierarchy(Context& context, const ParCsr& a, const Options& options, bool keep_transfers,
                     const Progress& progress, Hints hints)
    : context_(context), hints_(std::move(hints)), keep_transfers_(keep_transfers) {
  Grid finest;
  std::tie(finest, character_) = survey(a);
  options_ = with_defaults(options, character_);
  cycle_ =
      Cycle::create(context, a.diag.rows, options_.precision, power_of_two(-exponent_of(character_.largest_diagonal)));
  finest = as_seen_by_the_cycle(finest);
  build(std::move(finest), progress);
}

void Hierarchy::build(Grid grid, const Progress& progress) {
  Array<Index> components = is_system(Components::coupled) ? finest_components(grid) : Array<Index>();
  for (int level = 0;; ++level) {
    levels_.push_back({grid.a.rows.global_size(), nonzeros(grid.a)});
    if (progress) progress(level, levels_.back().rows);
    std::optional<Transfers> transfers = choose_transfers(level, grid, components);
    const bool coarsest = !transfers;
    Grid coarse = coarsest ? Grid() : coarse_grid(level, grid, *transfers);
    if (level == 0) {
      const double share = static_cast<double>(nonzeros(coarse.a)) / static_cast<double>(levels_[0].nonzeros);
      options_ = with_late_defaults(options_, character_, levels_[0].aggressive, share);
    }
    if (!coarsest) set_transfers(level, *std::exchange(transfers, {}));
    set_level(level, grid, coarsest);
    if (coarsest) break;
    grid = std::move(coarse);
  }
  cycle_->allocate_vectors();
}

Count Hierarchy::nonzeros(const JoinedCsr& matrix) const { return context().ranks().sum(Count{matrix.local.nonzeros}); }

std::pair<Grid, Character> Hierarchy::survey(const ParCsr& a) const {
  const Phase phase(context().timers(), "survey", 0);
  return survey_grid(context(), join(context(), a));
}

Array<Index> Hierarchy::finest_components(const Grid& finest) const {
  return interleaved_components(context(), finest.a.rows, options_.unknowns_per_node);
}

Grid Hierarchy::as_seen_by_the_cycle(const Grid& finest) const {
  return is_system(Components::separate) ? decoupled(0, finest, finest_components(finest)) : finest;
}

Grid Hierarchy::decoupled(int level, const Grid& grid, const Array<Index>& components) const {
  const Phase phase(context().timers(), "decoupling", level);
  return decouple(context(), grid, components);
}

CoarseningSettings Hierarchy::coarsening_settings(int level) const {
  CoarseningSettings settings{
      *options_.strength_threshold,
      options_.max_row_sum,
      options_.interpolation,
      {{options_.truncation_factor, options_.max_interpolation_entries}, options_.truncation_path},
      character_.symmetric,
      std::nullopt,
      options_.aggressive_interpolation};
  if (options_.aggressive_levels) settings.aggressive = level < *options_.aggressive_levels;
  return settings;
}

// Returns nothing for the coarsest level. `components` moves on to the next.
std::optional<Hierarchy::Transfers> Hierarchy::choose_transfers(int level, const Grid& grid, Array<Index>& components) {
  LevelReport& report = levels_[level];
  if (report.rows <= options_.max_coarse_rows || level + 1 >= options_.max_levels) return {};
  const bool coupled = is_system(Components::coupled);
  const auto [p, coarse_rows, aggressive] =
      coarsen(context(), coupled ? decoupled(level, grid, components) : grid, coarsening_settings(level), level);
  const GlobalIndex coarse = p.columns.global_size();
  if (coarse == 0 || static_cast<double>(coarse) > slowest_coarsening * static_cast<double>(report.rows)) return {};

  if (coupled) components = pick(context(), components, coarse_rows);
  report.interpolation_nonzeros = nonzeros(p);
  report.aggressive = aggressive;
  const Phase phase(context().timers(), "transpose", level);
  if (options_.precision != Precision::full) snap_weights(context(), p.local);
  return Transfers{p, transpose(context(), p)};
}

Grid Hierarchy::coarse_grid(int level, const Grid& grid, const Transfers& transfers) const {
  const Phase phase(context().timers(), "galerkin", level);
  return make_grid(context(),
                   galerkin_product(context(), transfers.r, grid.a, transfers.p, options_.provider, grid.magnitudes));
}

void Hierarchy::set_transfers(int level, Transfers transfers) {
  const Phase phase(context().timers(), "layout of P", level);
  if (keep_transfers_) transfers_.push_back(transfers);
  cycle_->set_transfers(level, std::move(transfers.p), std::move(transfers.r));
}

void Hierarchy::set_level(int level, const Grid& grid, bool coarsest) {
  LevelReport& report = levels_[level];
  if (coarsest && report.rows <= options_.max_coarse_rows) {
    const Phase phase(context().timers(), "dense inverse", level);
    cycle_->set_direct(level, grid.a, options_);
  } else {
    const Phase phase(context().timers(), "layout", level);
    cycle_->set_smoothed(level, grid, options_, {character_.symmetric, coarsest, 1, {}});
  }
  report.bytes = static_cast<Count>(cycle_->bytes(level));
  report.smoother_weight = cycle_->smoother_weight(level);
}

// Takes the new matrix through the first `products` Galerkin products.
bool Hierarchy::refresh(const ParCsr& a, int products) {
  auto [grid, character] = survey(a);
  if (!alike(character_, character)) return false;
  grid = as_seen_by_the_cycle(grid);
  for (int level = 0; level <= products; ++level) {
    set_level(level, grid, level + 1 == static_cast<int>(levels_.size()));
    if (level < products) grid = coarse_grid(level, grid, transfers_[level]);
  }
  cycle_->allocate_vectors();
  return true;
}

}  // namespace cairn
