#include "amg/setup/air/air.hpp"

#include "amg/setup/air/air_kernels.hpp"
#include "amg/setup/classical/splitting.hpp"
#include "parcsr/filter.hpp"
#include "parcsr/products/operations.hpp"
#include "parcsr/products/truncation.hpp"

namespace cairn {

JoinedCsr air_restriction(Context& context, const Grid& grid, const Array<Index>& coarse_rows, int distance,
                          AirCuts cuts) {
  const Splitting splitting = split_by_rows(context, grid, coarse_rows);
  const SizeableEntries sizeable{{}, grid.a.local.view(), grid.facts(), cuts.step};
  const JoinedCsr step = filter(context, grid.a, NeumannStep{sizeable, splitting.coarse_of});

  JoinedCsr r{splitting.coarse, step.columns, pick_rows(context, step.local, coarse_rows), step.column_map};
  for (int terms = 1; terms < distance; ++terms) {
    r = truncate(context, multiply(context, r, step), {cuts.weight, 0}, TruncationPath::automatic);
  }
  r.local = compacted(context, r.local);
  const Array<double> diagonals = Halo(context, r).with_ghosts(context, grid.diagonals);
  launch(context, r.local.rows, RestoreScales{r.local.view(), coarse_rows, diagonals});
  return r;
}

Grid lump_small_entries(Context& context, const Grid& grid, double fraction) {
  JoinedCsr kept = filter(context, grid.a, SizeableEntries{{}, grid.a.local.view(), grid.facts(), fraction});
  launch(context, grid.rows(), RestoreSums{kept.local.view(), grid.sums});
  drop_unused_ghosts(context, kept);
  return make_grid(context, kept);
}

}  // namespace cairn
