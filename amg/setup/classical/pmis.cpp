#include "amg/setup/classical/pmis.hpp"

#include "amg/setup/classical/pmis_kernels.hpp"

namespace cairn {
namespace {

// `before_round(state, round)` may change the owned points' weights.
template <class BeforeRound>
Array<Index> independent_set(Context& context, const Grid& grid, const Strength& strength, Isolated isolated,
                             const BeforeRound& before_round) {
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
  bool undecided = true;
  for (Index round = 1; undecided; ++round) {
    before_round(state, round);
    halo.gather(context, state.weights);
    launch(context, grid.rows(), CompareNeighbours{strong, numbering(grid.a.columns, grid.a.column_map), state, round},
           shape);
    halo.mark_owners(context, state.lost_in, round);
    halo.gather(context, state.lost_in);
    const bool checks = round >= first_check && (round - first_check) % check_every == 0;
    launch(context, grid.rows(), DecidePoints{strong, state, round, checks ? unfinished_round : nullptr}, shape);
    if (checks) undecided = context.ranks().any(read_back(context, unfinished_round) == round);
  }
  halo.gather(context, state.weights);
  launch(context, halo.joined_size() + 1, FlagCoarse{state.weights, halo.joined_size(), spare});
  return spare;
}

}  // namespace

Array<Index> pmis(Context& context, const Grid& grid, const Strength& strength, Isolated isolated) {
  return independent_set(context, grid, strength, isolated, [](PmisState /*state*/, Index /*round*/) {});
}

Array<Index> hmis(Context& context, const Grid& grid, const Strength& strength, Isolated isolated) {
  // Seeds start as one point in 2^rarity. Few seeds give regular fronts, and many end the rounds.
  constexpr int rarity = 13, rounds_per_doubling = 2;
  const Halo& halo = grid.halo;
  const Array<Index> dependants = clone(context, strength.dependants);
  const Array<Index> counted = zeros<Index>(context, grid.rows());
  const Array<Index> fine_dependants = zeros<Index>(context, halo.joined_size());
  return independent_set(context, grid, strength, isolated, [&](PmisState state, Index round) {
    launch(context, grid.rows(), CountFineDependants{strength.graph.view(), state.weights, counted, fine_dependants});
    halo.add_to_owners(context, fine_dependants);
    set_zero(context, fine_dependants.slice(halo.owned(), halo.ghosts()));
    const Index seeds_below = 1 << (PmisState::hash_bits - larger(rarity - round / rounds_per_doubling, 0));
    launch(context, grid.rows(),
           FavourFronts{dependants, fine_dependants, grid.a.rows.first(), seeds_below, state, round});
  });
}

}  // namespace cairn
