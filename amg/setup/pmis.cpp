#include "amg/setup/pmis.hpp"

#include "amg/setup/pmis_kernels.hpp"

namespace cairn {

Array<Index> pmis(Context& context, const Grid& grid, const Strength& strength, Isolated isolated) {
  // Waiting for the count of undecided points costs more than a spare round, and few graphs need fewer rounds.
  constexpr Index first_check = 5, check_every = 2;
  const Halo& halo = grid.halo;
  const CsrView strong = strength.graph.view();
  const Shape shape = strength.shape(context);
  const Array<Index> spare(context, halo.joined_size() + 1);
  const PmisState state{strength.dependants, spare};
  Index* const unfinished_round = spare.data() + halo.joined_size();

  launch(context, grid.rows(), WeighPoints{strong, grid.a.rows.first(), state, isolated == Isolated::coarse});
  set_zero(context, spare.slice(halo.owned(), halo.ghosts() + 1));
  halo.gather(context, state.weights);
  bool undecided = true;
  for (Index round = 1; undecided; ++round) {
    launch(context, grid.rows(), CompareNeighbours{strong, numbering(grid.a.columns, grid.a.column_map), state, round},
           shape);
    halo.mark_owners(context, state.lost_in, round);
    halo.gather(context, state.lost_in);
    const bool checks = round >= first_check && (round - first_check) % check_every == 0;
    launch(context, grid.rows(), DecidePoints{strong, state, round, checks ? unfinished_round : nullptr}, shape);
    if (checks) undecided = context.ranks().any(read_back(context, unfinished_round) == round);
    halo.gather(context, state.weights);
  }
  launch(context, halo.joined_size() + 1, FlagCoarse{state.weights, halo.joined_size(), spare});
  return spare;
}

}  // namespace cairn
