// Aggressive coarsening splits twice. The second splitting works on the first's coarse rows of A P, a cheap stand-in
// for their Schur complement: it links coarse points that are a few steps apart, and by value, so anisotropy counts.
// A point that is isolated there stays coarse, since no smoother ever sees that matrix.
#include "amg/setup/classical/coarsening.hpp"

#include "amg/setup/classical/pmis.hpp"
#include "parcsr/products/operations.hpp"

namespace cairn {
namespace {

// The share of coarse points between which a second splitting pays. With fewer, the next level is cheap already. With
// more, points have few strong neighbours, and interpolating along such chains over twice the distance is poor.
constexpr double least_share_to_split_again = 0.15, most_share_to_split_again = 0.35;

// The result of strength and PMIS.
struct Stage {
  Array<double> cutoffs;
  Splitting splitting;
  CoarseNeighbours neighbours;
};

class Coarsener {
 public:
  Coarsener(Context& context, const CoarseningSettings& settings, int level)
      : context_(context), settings_(settings), level_(level) {}

  Coarsening run(const Grid& grid) const {
    Stage first = select(grid, Isolated::fine);
    const double share =
        static_cast<double>(first.splitting.coarse.global_size()) / static_cast<double>(grid.a.rows.global_size());
    if (!settings_.aggressive.value_or(share > least_share_to_split_again && share < most_share_to_split_again)) {
      return standard(grid, first);
    }
    if (settings_.aggressive_interpolation == AggressiveInterpolation::multipass) {
      return multipass(grid, std::move(first));
    }
    return two_stage(grid, std::move(first));
  }

 private:
  template <class Work>
  std::invoke_result_t<Work> timed(const char* name, const Work& work) const {
    const Phase phase(context_.timers(), name, level_);
    return work();
  }

  Stage select(const Grid& grid, Isolated isolated) const {
    Strength strength = timed("strength", [&] { return find_strength(context_, grid, settings_.strength); });
    const auto choose = settings_.method == CoarseningMethod::hmis ? hmis : pmis;
    const Splitting splitting = timed("splitting", [&] {
      const Array<Index> flags = choose(context_, grid, strength, isolated);
      if (settings_.truncation.rule.max_entries == 0) flag_hubs(context_, grid, flags);
      return split_by_flags(context_, grid, flags);
    });
    const Phase phase(context_.timers(), "neighbours", level_);
    const Array<double> cutoffs = strength.cutoffs;
    return {cutoffs, splitting, coarse_neighbours(context_, grid, std::move(strength), splitting, settings_.form)};
  }

  Coarsening standard(const Grid& grid, const Stage& stage) const {
    const Phase phase(context_.timers(), "interpolation", level_);
    return {interpolate({context_, grid, stage.cutoffs, settings_.truncation, settings_.form}, stage),
            stage.splitting.coarse_rows};
  }

  JoinedCsr interpolate(const Interpolator& interpolator, const Stage& stage) const {
    switch (settings_.interpolation) {
      // PMIS may leave a fine point without a strong coarse neighbour; a further pass reaches it.
      case Interpolation::direct:
        return interpolator.multipass(stage.splitting);
      case Interpolation::classical:
        return interpolator.classical(stage.splitting, stage.neighbours);
      case Interpolation::extended:
        return interpolator.extended(stage.splitting, stage.neighbours);
      case Interpolation::one_point:
        return interpolator.one_point(stage.splitting);
      default:
        return interpolator.extended_i(stage.splitting, stage.neighbours, settings_.symmetric);
    }
  }

  Grid reduced(const Grid& grid, const Array<Index>& coarse_rows, const JoinedCsr& p) const {
    const Phase phase(context_.timers(), "reduction", level_);
    const JoinedCsr rows{p.columns, grid.a.columns, pick_rows(context_, grid.a.local, coarse_rows), grid.a.column_map};
    return make_grid(context_, multiply(context_, rows, grid.halo, p));
  }

  // P is the product of the two splittings' own.
  Coarsening two_stage(const Grid& grid, Stage stage) const {
    const Coarsening first = standard(grid, stage);
    stage = {};
    const Coarsening second = [&] {
      const Grid between = reduced(grid, first.coarse_rows, first.p);
      return standard(between, select(between, Isolated::coarse));
    }();
    return {timed("composition", [&] { return compose(context_, first.p, second.p, settings_.truncation); }),
            pick(context_, first.coarse_rows, second.coarse_rows), true};
  }

  // P spreads from the twice-chosen points through the fine grid, and is then smoothed once.
  Coarsening multipass(const Grid& grid, Stage stage) const {
    const Array<Index>& once = stage.splitting.coarse_rows;
    const Array<Index> twice = pick(
        context_, once, select(reduced(grid, once, stage.neighbours.rows), Isolated::coarse).splitting.coarse_rows);
    stage.neighbours = {};

    const Phase phase(context_.timers(), "interpolation", level_);
    const Interpolator interpolator(context_, grid, stage.cutoffs, settings_.truncation, settings_.form);
    Splitting splitting = split_by_rows(context_, grid, twice);
    JoinedCsr p = interpolator.multipass(splitting);
    // An island of strong connections may have lost all its coarse points. It gets those of the first splitting back.
    if (const auto widened = with_stranded_rows(context_, grid, splitting, once, p.local)) {
      splitting = *widened;
      p = {};
      p = interpolator.multipass(splitting);
    }
    return {interpolator.smooth(splitting, p), splitting.coarse_rows, true};
  }

  Context& context_;
  const CoarseningSettings& settings_;
  int level_;
};

}  // namespace

Coarsening coarsen(Context& context, const Grid& grid, const CoarseningSettings& settings, int level) {
  return Coarsener(context, settings, level).run(grid);
}

}  // namespace cairn
