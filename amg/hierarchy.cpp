#include "amg/hierarchy.hpp"

#include "amg/defaults/defaults.hpp"
#include "amg/defaults/finest.hpp"
#include "amg/setup/components.hpp"
#include "amg/setup/renumbering.hpp"

namespace cairn {
namespace {

// About the rows whose sweep takes as long as an exchange with a few dozen neighbours.
int default_gather_rows(const Context& context) { return context.all_have_gpus() ? 4096 : 128; }

// Classical transfers and l1-Jacobi ask the facts for no more than the diagonal's sign.
bool reads_diagonals(const Options& options) {
  return options.coarsening == CoarseningMethod::aggregation || options.restriction == Restriction::air ||
         options.smoother != Smoother::l1_jacobi || options.sweep_order != SweepOrder::all;
}

}  // namespace

Hierarchy::Hierarchy(Context& context, const ParCsr& a, const Options& options, bool keep_transfers,
                     const Progress& progress, Hints hints)
    : context_(context), hints_(std::move(hints)), keep_transfers_(keep_transfers), finest_values_(a.diag.values) {
  auto [finest, properties, row_weights] = study_finest(context, a, options, hints_);
  properties_ = properties;
  row_weights_ = row_weights;
  options_ = with_defaults(options, properties_, hints_);
  if (!options_.gather_rows && !context.ranks().alone()) options_.gather_rows = default_gather_rows(context);
  cycle_ =
      Cycle::create(context, a.diag.rows, options_.precision, power_of_two(-exponent_of(properties_.largest_diagonal)));
  if (options_.renumbering == Renumbering::on) {
    const Phase phase(context.timers(), "renumbering", 0);
    callers_rows_ = order_by_patches(context, finest.a.local);
  }
  finest = as_seen_by_the_cycle(finest);
  if (properties_.positive_diagonal && !reads_diagonals(options_)) finest.diagonals = {};
  build(std::move(finest), progress);
  finish();
}

void Hierarchy::build(Grid grid, const Progress& progress) {
  const bool rounds = options_.precision == Precision::mixed;
  const bool packs = rounds && options_.zero_sums == ZeroSums::rows;  // packing keeps no other sums
  method_ = TransferMethod::create({context(), options_, grid.a.rows, hints_, properties_.symmetric, rounds,
                                    packs ? EntryForm::packed : EntryForm::plain});
  int rows_per_node = options_.unknowns_per_node;
  Count nonzeros = 0;  // of the latest coarse grid
  // The caller's matrix stays anyway, so its level waits until the coarser levels' CSR has made room for the slices.
  std::optional<Grid> waiting;
  for (int level = 0;; ++level) {
    const Count rows = grid.a.rows.global_size();
    levels_.push_back({rows, 0, grid.a.rows.active_ranks()});
    if (progress) progress(level, rows);
    std::optional<Transfers> transfers;
    if (rows > *options_.max_coarse_rows && level + 1 < options_.max_levels.value_or(most_levels))
      transfers = method_->next(level, grid);
    if (transfers) method_->follow(gatherings_.emplace_back(gathering_for(level, transfers->p.columns)));
    Grid coarse = transfers ? coarse_grid(level, grid, *transfers) : Grid();
    std::array<Count, 3> counts{grid.a.local.nonzeros, coarse.a.local.nonzeros,
                                transfers ? transfers->p.local.nonzeros : 0};
    if (transfers || level == 0)
      context().ranks().all_reduce(counts.data(), counts.size(), Communicator::Reduction::sum);
    levels_[level].nonzeros = level == 0 ? counts[0] : nonzeros;
    nonzeros = counts[1];
    const double share = static_cast<double>(nonzeros) / static_cast<double>(levels_[0].nonzeros);
    if (transfers && fills_in(options_, share, levels_[0].nonzeros)) {
      transfers.reset();
      options_.max_levels = level + 1;
    }
    describe_level(level, transfers, rows_per_node);
    if (level == 0) options_ = with_late_defaults(options_, properties_, hints_, levels_[0].aggressive, share);
    const bool waits = level == 0 && transfers && works_on_callers_matrix();
    // Beside a large second level, its facts would add to the peak of memory.
    if (waits) waiting = share > 0.5 ? without_facts(std::exchange(grid, {})) : std::exchange(grid, {});
    if (transfers) {
      levels_[level].interpolation_nonzeros = counts[2];
      rows_per_node = transfers->blocks.width;
      set_transfers(level, *std::exchange(transfers, {}));
    }
    if (!waits) set_level(level, std::move(grid));
    if (traits_[level].coarsest) break;
    grid = std::move(coarse);
  }
  if (waiting) set_level(0, with_facts(context(), *std::exchange(waiting, {})));
  if (!options_.max_levels) options_.max_levels = most_levels;
}

RoundedSystem* Hierarchy::rounded_system(const ParCsr& a) const {
  RoundedSystem* const rounded = cycle_->rounded_system();
  return context().ranks().any(rounded == nullptr || a.has_other_values(finest_values_)) ? nullptr : rounded;
}

bool Hierarchy::change_sweeps(const ParCsr& a, const Options& options) {
  if (context().ranks().any(a.has_other_values(finest_values_))) return false;
  options_.sweeps = options.sweeps;
  options_.coarse_sweeps = options.coarse_sweeps;
  cycle_->set_sweeps(options_);
  finish();
  return true;
}

bool Hierarchy::separates_components() const {
  return component_count(hints_, options_.unknowns_per_node) > 1 && options_.components == Components::separate;
}

bool Hierarchy::works_on_callers_matrix() const {
  return !properties_.has_constraints && !properties_.rows_scaled && options_.renumbering != Renumbering::on &&
         !separates_components();
}

Grid Hierarchy::as_seen_by_the_cycle(const Grid& finest) const {
  if (options_.renumbering == Renumbering::on) {
    const Phase phase(context().timers(), "renumbering", 0);
    return renumbered(context(), finest, callers_rows_);
  }
  if (!separates_components()) return finest;
  const Phase phase(context().timers(), "decoupling", 0);
  return decouple(context(), finest, components_of(context(), finest.a.rows, options_.unknowns_per_node, hints_));
}

void Hierarchy::describe_level(int level, const std::optional<Transfers>& transfers, int rows_per_node) {
  traits_.push_back({symmetric(), !transfers, rows_per_node, {}});
  if (transfers) {
    if (options_.sweep_order != SweepOrder::all) traits_[level].coarse_rows = transfers->coarse_rows;
    levels_[level].aggressive = transfers->aggressive;
  }
  // Aggressive coarsening is chosen where connections are strong in all directions, so that diffusion rules.
  traits_[level].convective = !properties_.symmetric && !levels_[0].aggressive;
  traits_[level].stands_in = level == 0 && bears_rounded_iteration(properties_) && !separates_components();
  traits_[level].bears_thinning = transfers && !keep_transfers_ && !has_many_positive_couplings(properties_);
}

// Groups are powers of two, which keeps them compact where the ranks form a grid.
Gathering Hierarchy::gathering_for(int level, const Partition& coarse) const {
  if (levels_[level].active_ranks == 1) return {};
  const Phase phase(context().timers(), "gathering", level);
  const Count rows = coarse.global_size(), ranks = coarse.active_ranks();
  const Count least_rows = rows <= *options_.max_coarse_rows ? rows : *options_.gather_rows;
  Count group = 1;
  while (group < ranks && rows * group < least_rows * ranks) group *= 2;
  return {context(), coarse, group};
}

bool Hierarchy::plans_products() const {
  return keep_transfers_ && options_.provider == Provider::cairn && method_->has_plain_product();
}

Grid Hierarchy::galerkin_grid(int level, const Grid& grid, Transfers& transfers) {
  const Phase phase(context().timers(), "galerkin", level);
  if (plans_products()) {
    if (products_.size() == static_cast<std::size_t>(level))
      products_.emplace_back(context(), transfers.r, transfers.p);
    return make_coarse_grid(context(), products_[level].multiply(context(), grid.a), grid, transfers.coarse_rows,
                            method_->packs() ? CoarseEntries::rounded : CoarseEntries::exact);
  }
  return method_->coarse_grid(grid, transfers, options_.provider, properties_.largest_diagonal);
}

Grid Hierarchy::coarse_grid(int level, const Grid& grid, Transfers& transfers) {
  Grid coarse = galerkin_grid(level, grid, transfers);
  if (!gatherings_[level].moves()) return coarse;
  const Phase phase(context().timers(), "gathering", level);
  return make_grid(context(), gatherings_[level].square(context(), coarse.plain(context())));
}

// The halos of R and P carry a cycle's vectors to and from the ranks that gathered the next level.
void Hierarchy::set_transfers(int level, Transfers transfers) {
  const Phase phase(context().timers(), "layout of P", level);
  // A plan has its own copy of the matrices.
  if (keep_transfers_)
    transfers_.push_back(plans_products() ? Transfers{{}, {}, {}, transfers.coarse_rows} : transfers);
  transfers.block_product.reset();
  transfers.p = gatherings_[level].columns_of(context(), transfers.p);
  transfers.r = gatherings_[level].rows_of(context(), transfers.r);
  const bool knows_halo = transfers.share_of_r && !gatherings_[level].moves();
  const Halo halo_of_p = knows_halo ? transfers.share_of_r->halo : Halo(context(), transfers.p);
  transfers.share_of_r.reset();
  cycle_->set_transfers(level, std::move(transfers.p), halo_of_p, std::move(transfers.r));
}

void Hierarchy::set_level(int level, Grid grid) {
  const bool fits =
      levels_[level].rows <= *options_.max_coarse_rows || options_.coarse_solver == CoarseSolver::diagonal;
  if (traits_[level].coarsest && fits) {
    const Phase phase(context().timers(), "dense inverse", level);
    cycle_->set_direct(level, grid.plain(context()), options_);
  } else {
    const Phase phase(context().timers(), "layout", level);
    cycle_->set_smoothed(level, std::move(grid), options_, traits_[level]);
  }
}

void Hierarchy::finish() {
  const Phase phase(context().timers(), "layout", 0);
  cycle_->set_callers_rows(callers_rows_);
  cycle_->finish();
  for (int level = 0; level < static_cast<int>(levels_.size()); ++level) {
    LevelReport& report = levels_[level];
    report.bytes = static_cast<Count>(cycle_->bytes(level));
    report.smoother_weight = cycle_->smoother_weight(level);
    report.traffic = cycle_->traffic(level);
  }
}

// Takes the new matrix through the first `products` Galerkin products.
bool Hierarchy::refresh(const ParCsr& a, int products) {
  auto [grid, properties, row_weights] = study_finest(context(), a, options_, hints_);
  if (!alike(properties_, properties)) return false;
  properties_.closed = properties.closed;
  row_weights_ = row_weights;
  finest_values_ = Array<double>::Identity(a.diag.values);
  grid = as_seen_by_the_cycle(grid);
  for (int level = 0; level <= products; ++level) {
    set_level(level, grid);
    if (level < products) grid = coarse_grid(level, grid, transfers_[level]);
  }
  grid = {};
  finish();
  return true;
}

}  // namespace cairn
