#include "amg/solve/level.hpp"

#include "amg/solve/smoothers/diagonal_kernels.hpp"
#include "amg/solve/thinning.hpp"

namespace cairn {
namespace {

Array<Index> coarse_flags(Context& context, const Grid& grid, const Array<Index>& coarse_rows) {
  Array<Index> is_coarse = zeros<Index>(context, grid.halo.joined_size());
  launch(context, static_cast<Index>(coarse_rows.size()), MarkCoarse{coarse_rows, is_coarse});
  grid.halo.gather(context, is_coarse.data());
  return is_coarse;
}

// With fewer rows on a rank, passes last as long as their launches. No other smoother is sure to converge on what is
// left, and with more sweeps or visits the loss begins to show.
bool is_worth_thinning(const Grid& grid, const CycleOptions& options, const SmootherSettings& settings) {
  const bool one_visit = options.cycle == CycleShape::v || options.cycle == CycleShape::automatic;
  const bool light =
      settings.kind == Smoother::l1_jacobi && !settings.by_parts() && settings.down_sweeps + settings.up_sweeps <= 4;
  return grid.a.local.packed() && grid.rows() > 10000 && one_visit && light;
}

}  // namespace

template <class Real>
void Level<Real>::set_smoothed(Context& context, int number, Grid grid, Packing packing, const CycleOptions& options,
                               const LevelTraits& traits) {
  const bool wants_parts = options.sweep_order == SweepOrder::fc || options.sweep_order == SweepOrder::ffc;
  const bool has_parts = wants_parts && context.ranks().any(!traits.coarse_rows.empty());
  place = {number == 0, traits.coarsest, has_parts, traits.rows_per_node > 1, traits.symmetric, traits.convective};
  const SmootherSettings settings = smoother_settings(options, place);
  direct.reset();
  relaxer.reset();
  a.set_rows(context, grid, packing.scale, settings.has(SmootherMethod::uses_l1));
  const auto make_relaxer = method_of(settings.kind).maker<Real>();
  relaxer = make_relaxer({context, grid, settings, packing.scale, traits.rows_per_node,
                          settings.by_parts() ? coarse_flags(context, grid, traits.coarse_rows) : Array<Index>()},
                         a);
  if (pointwise() && needs_eigenvalue(settings)) eigenvalue.follow(context, grid);

  const Csr couplings =
      traits.bears_thinning && is_worth_thinning(grid, options, settings) ? thinned(context, grid) : grid.a.local;
  const Halo halo = std::exchange(grid, {}).halo;
  a.halo = OverlappedHalo(context, halo, couplings, couplings.rows,
                          [&] { a.couplings.assign(context, couplings, packing); });
  set_steps(context, number, options);
}

template <class Real>
void Level<Real>::set_steps(Context& context, int number, const CycleOptions& options) {
  steps = make_schedule(smoother_settings(options, place), [&] {
    if (const std::optional<double> kept = eigenvalue.value()) return *kept;
    const Phase phase(context.timers(), "eigenvalue", number);
    const double estimate =
        estimate_largest_eigenvalue(context, a, relaxer->blocks(a), a.outline.rows.first(), options.eigenvalue_steps);
    if (pointwise()) eigenvalue.keep(estimate);
    return estimate;
  });
}

template <class Real>
void Level<Real>::set_direct(Context& context, const JoinedCsr& matrix, double scale, CoarseSolver kind) {
  relaxer.reset();
  steps = {};
  direct.reset();
  direct = DirectSolver<Real>::create(context, matrix, scale, kind);
  solved = {matrix, scale, kind};
  a.inverse_diagonal = zeros<Real>(context, rows);  // for first_step()
}

template <class Real>
double Level<Real>::bytes() const {
  if (direct) return direct->bytes();
  return a.couplings.bytes() + a.couplings.bytes_of_remainders() + relaxer->bytes() + vector_bytes(2) +
         p.weights.bytes() + r.weights.bytes();
}

template <class Real>
double Level<Real>::mean_weight() const {
  const std::vector<Step>& some = steps.down.empty() ? steps.up : steps.down;
  double sum = 0;
  for (const Step& step : some) sum += step.weight;
  return some.empty() ? 0 : sum / static_cast<double>(some.size());
}

// The first step starts from zero, and needs no ghosts. The residual that is restricted does.
template <class Real>
Traffic Level<Real>::traffic() const {
  if (direct) return direct->traffic();
  Traffic traffic{static_cast<Count>(a.halo.route().sends().size())};
  traffic.add<Real>(a.halo.route(), static_cast<Count>(steps.down.size() + steps.up.size()) - (place.coarsest ? 1 : 0));
  traffic.add<Real>(r.halo.route());
  traffic.add<Real>(p.halo.route());
  return traffic;
}

template struct Level<float>;
template struct Level<double>;

}  // namespace cairn
