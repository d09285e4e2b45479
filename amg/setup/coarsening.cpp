#include "amg/setup/coarsening.hpp"

#include "amg/setup/pmis.hpp"
#include "parcsr/operations.hpp"
#include "utilities/tuning.hpp"

namespace cairn {
namespace {

// The result of one round of strength and PMIS.
struct Stage {
  Array<double> cutoffs;
  Splitting splitting;
  CoarseNeighbours neighbours;
};

class Coarsener {
 public:
  Coarsener(Context& context, const CoarseningSettings& settings, int level)
      : context_(context), settings_(settings), level_(level) {}

  Coarsening standard(const Grid& grid) const {
    const Stage stage = select(grid);
    return {interpolate(grid, stage), stage.splitting.coarse_rows};
  }

  // Coarsens twice. The second stage works on the first's coarse rows of A B, a cheap stand-in for their Schur
  // complement, which links the coarse points that are at most two steps apart.
  Coarsening aggressive(const Grid& grid) const {
    const int variant = tuning("AGG", 1);
    Stage first = select(grid);
    JoinedCsr p1;
    if (variant == 1) p1 = interpolate(grid, first);
    const Grid between = reduced(grid, first.splitting, variant == 1 ? p1 : first.neighbours.rows);
    const Stage second = select(between, tuning("THETA2", settings_.strength_threshold));
    const Array<Index> coarse_rows = pick(context_, first.splitting.coarse_rows, second.splitting.coarse_rows);
    const Interpolator interpolator(context_, grid, first.cutoffs, settings_.truncation);
    JoinedCsr p;
    if (variant == 3) {
      p = timed("interpolation", [&] { return interpolator.multipass(split_by_rows(context_, grid, coarse_rows)); });
    } else {
      if (variant == 0) p1 = interpolate(grid, first);
      if (variant == 2) p1 = first.neighbours.rows;
      const JoinedCsr p2 = interpolate(between, second);
      p = timed("composition", [&] { return compose(context_, p1, p2, settings_.truncation); });
    }
    for (int k = 0; k < tuning("SMOOTH", 0); ++k) {
      p = timed("smoothing of P", [&] { return interpolator.smooth(split_by_rows(context_, grid, coarse_rows), p); });
    }
    return {p, coarse_rows};
  }

 private:
  template <class Work>
  std::invoke_result_t<Work> timed(const char* name, const Work& work) const {
    const Phase phase(context_.timers(), name, level_);
    return work();
  }

  Stage select(const Grid& grid) const { return select(grid, settings_.strength_threshold); }
  Stage select(const Grid& grid, double threshold) const {
    const Strength strength =
        timed("strength", [&] { return find_strength(context_, grid, threshold, settings_.max_row_sum); });
    Stage stage{strength.cutoffs,
                timed("splitting", [&] { return split_by_flags(context_, grid, pmis(context_, grid, strength)); }),
                {}};
    if (settings_.aggressive || settings_.interpolation == Interpolation::extended_i) {
      stage.neighbours = timed("neighbours", [&] { return coarse_neighbours(context_, grid, strength, stage.splitting); });
    }
    return stage;
  }

  JoinedCsr interpolate(const Grid& grid, const Stage& stage) const {
    const Phase phase(context_.timers(), "interpolation", level_);
    const Interpolator interpolator(context_, grid, stage.cutoffs, settings_.truncation);
    if (settings_.interpolation == Interpolation::direct) return interpolator.direct(stage.splitting);
    return interpolator.extended_i(stage.splitting, stage.neighbours, settings_.symmetric || tuning("SYM", 0) != 0);
  }

  Grid reduced(const Grid& grid, const Splitting& splitting, const JoinedCsr& b) const {
    const Phase phase(context_.timers(), "reduction", level_);
    const JoinedCsr coarse_rows{splitting.coarse, grid.a.columns,
                                pick_rows(context_, grid.a.local, splitting.coarse_rows), grid.a.column_map};
    return make_grid(context_, multiply(context_, coarse_rows, b));
  }

  Context& context_;
  const CoarseningSettings& settings_;
  int level_;
};

}  // namespace

Coarsening coarsen(Context& context, const Grid& grid, const CoarseningSettings& settings, int level) {
  const Coarsener coarsener(context, settings, level);
  return settings.aggressive ? coarsener.aggressive(grid) : coarsener.standard(grid);
}

}  // namespace cairn
