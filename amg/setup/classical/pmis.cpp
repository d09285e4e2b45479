#include "amg/setup/classical/pmis.hpp"

#include "amg/setup/classical/pmis_sweeps_kernels.hpp"

namespace cairn {
namespace {

bool runs_at_once(const Context& context, Count threads) {
  return 4 * threads <= 3 * Count{context.limits().resident_threads};
}

// Takes the points from their weights to their flags.
class IndependentSet {
 public:
  IndependentSet(Context& context, const Grid& grid, const Strength& strength, Isolated isolated)
      : context_(context),
        grid_(grid),
        strong_(strength.graph.view()),
        shape_(strength.shape(context)),
        spare_(context, grid.halo.joined_size() + 1),
        state_{strength.dependants, spare_},
        isolated_(isolated) {
    launch(context, grid.rows(), WeighPoints{strong_, grid.a.rows.first(), state_, isolated == Isolated::coarse});
    set_zero(context, spare_.slice(grid.halo.owned(), grid.halo.ghosts() + 1));
  }

  bool is_shared() const { return grid_.a.rows.active_ranks() > 1; }

  // Three exchanges a round. `before_round(state, round)` may change the owned points' weights.
  template <class BeforeRound>
  Array<Index> in_rounds(const BeforeRound& before_round) const {
    // Waiting for the count of undecided points costs more than a spare round, and few graphs need fewer rounds.
    constexpr Index first_check = 5, check_every = 2;
    bool undecided = true;
    for (Index round = 1; undecided; ++round) {
      before_round(state_, round);
      compare(round);
      grid_.halo.gather(context_, state_.lost_in);
      const bool checks = round >= first_check && (round - first_check) % check_every == 0;
      launch(context_, grid_.rows(), DecidePoints{strong_, state_, round, checks ? unfinished().data() : nullptr},
             shape_);
      if (checks) undecided = on_some_rank(grid_.rows() > 0 && read_back(context_, unfinished().data()) == round);
    }
    grid_.halo.gather(context_, state_.weights);
    return flags();
  }

  // One exchange a turn, and a turn for each time that a chain of decisions passes from one rank to another.
  Array<Index> in_sweeps() const {
    // A spare turn costs about what a check does, and a mesh seldom needs more. Longer runs of sweeps save no turn.
    constexpr Index sweeps = 4;
    const Index first_check = is_shared() ? 7 : 2, check_every = is_shared() ? 2 : 1;
    prepare_sweeps();
    bool undecided = true;
    for (Index turn = 1; undecided; ++turn) {
      const bool checks = turn >= first_check && (turn - first_check) % check_every == 0;
      for (Index k = 1; k < sweeps; ++k) sweep(turn, turn > 1, nullptr);
      sweep(turn, true, checks ? unfinished().data() : nullptr);
      const Readout<Index> noted(context_, checks && grid_.rows() > 0 ? unfinished() : Array<Index>());
      grid_.halo.gather(context_, state_.weights);
      if (checks) undecided = on_some_rank(!noted.empty() && noted.get(context_).front() == turn);
    }
    return flags();
  }

  // For points on one rank that the device can run side by side.
  Array<Index> at_once() const {
    constexpr int most_tries = 48;
    Shape shape;
    while (shape.lanes < shape_.lanes && runs_at_once(context_, Count{4} * shape.lanes * grid_.rows()))
      shape.lanes *= 4;
    prepare_sweeps();
    for (Index turn = 1;; ++turn) {
      const SweepPoints points{strong_, columns(), state_.weights, turn, unfinished()};
      launch(context_, grid_.rows(), AwaitPoints{points, grid_.rows(), 1, most_tries}, shape);
      if (read_back(context_, unfinished().data()) != turn) return flags();
    }
  }

 private:
  void sweep(Index turn, bool few_are_left, Index* note) const {
    constexpr int run = AwaitPoints::longest_run, most_tries = 3;
    const SweepPoints points{strong_, columns(), state_.weights, turn, note};
    if (!few_are_left || !context_.limits().has_warps()) return launch(context_, grid_.rows(), points, shape_);
    launch(context_, divide_up(grid_.rows(), run), AwaitPoints{points, grid_.rows(), run, most_tries}, shape_);
  }

  void prepare_sweeps() const {
    if (isolated_ != Isolated::coarse) return grid_.halo.gather(context_, state_.weights);
    // The rule has one exception: a point that is coarse from the start does not stop a winner of the first round.
    compare(1);
    launch(context_, grid_.rows(), KeepFirstWinners{state_});
  }

  ColumnNumbering columns() const { return numbering(grid_.a.columns, grid_.a.column_map); }

  void compare(Index round) const {
    grid_.halo.gather(context_, state_.weights);
    launch(context_, grid_.rows(), CompareNeighbours{strong_, columns(), state_, round}, shape_);
    grid_.halo.mark_owners(context_, state_.lost_in, round);
  }

  // Holds the latest round or turn that was checked and left a point undecided.
  Array<Index> unfinished() const { return spare_.slice(grid_.halo.joined_size(), 1); }
  bool on_some_rank(bool here) const { return is_shared() ? context_.ranks().any(here) : here; }

  Array<Index> flags() const {
    const Index points = grid_.halo.joined_size();
    launch(context_, points + 1, FlagCoarse{state_.weights, points, spare_});
    return spare_;
  }

  Context& context_;
  const Grid& grid_;
  CsrView strong_;
  Shape shape_;
  Array<Index> spare_;
  PmisState state_;
  Isolated isolated_;
};

}  // namespace

Array<Index> pmis(Context& context, const Grid& grid, const Strength& strength, Isolated isolated) {
  const IndependentSet set(context, grid, strength, isolated);
  if (set.is_shared()) return set.in_sweeps();
  // A core has a form of the rounds without branches.
  if (!context.limits().has_warps()) return set.in_rounds([](PmisState /*state*/, Index /*round*/) {});
  // One lane would take longer over a long row than the sweeps do.
  const Count least_threads = Count{grid.rows()} * smaller(strength.shape(context).lanes, 4);
  return grid.rows() > 0 && runs_at_once(context, least_threads) ? set.at_once() : set.in_sweeps();
}

Array<Index> hmis(Context& context, const Grid& grid, const Strength& strength, Isolated isolated) {
  // Seeds start as one point in 2^rarity. Few seeds give regular fronts, and many end the rounds.
  constexpr int rarity = 13, rounds_per_doubling = 2;
  const Halo& halo = grid.halo;
  const Array<Index> dependants = clone(context, strength.dependants);
  const Array<Index> counted = zeros<Index>(context, grid.rows());
  const Array<Index> fine_dependants = zeros<Index>(context, halo.joined_size());
  return IndependentSet(context, grid, strength, isolated).in_rounds([&](PmisState state, Index round) {
    launch(context, grid.rows(), CountFineDependants{strength.graph.view(), state.weights, counted, fine_dependants});
    halo.add_to_owners(context, fine_dependants);
    set_zero(context, fine_dependants.slice(halo.owned(), halo.ghosts()));
    const Index seeds_below = 1 << (PmisState::hash_bits - larger(rarity - round / rounds_per_doubling, 0));
    launch(context, grid.rows(),
           FavourFronts{dependants, fine_dependants, grid.a.rows.first(), seeds_below, state, round});
  });
}

}  // namespace cairn
