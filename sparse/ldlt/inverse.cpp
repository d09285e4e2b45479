#include "sparse/ldlt/inverse.hpp"

#include <numeric>

#include "device/launch.hpp"
#include "sparse/ldlt/solve_kernels.hpp"
#include "sparse/ldlt/vector_kernels.hpp"

namespace cairn::ldlt {

Inverse::Inverse(Context& context, const Structure& structure, const Tuning& tuning, Index rows, Range own_rows)
    : tuning_(tuning) {
  const std::size_t bytes_before = context.pool().live_bytes();
  entries_ = {context, structure.entry_starts.back()};
  pivots_ = {context, structure.size()};
  order_ = upload(context, structure.order);
  own_columns_ = upload(context, places_in(structure.order, rows).data() + own_rows.first, own_rows.size());
  column_starts_ = upload(context, structure.column_starts);
  place_starts_ = upload(context, structure.place_starts);
  entry_starts_ = upload(context, structure.entry_starts);
  plan_routes(context, structure);

  std::vector<Index> counts;
  const auto plan = [&](Triangle triangle) {
    const Schedule found = schedule(structure, triangle, tuning);
    const auto first_counter = static_cast<Index>(counts.size());
    counts.push_back(0);
    counts.insert(counts.end(), found.waits.begin(), found.waits.end());
    return Solve{upload(context, found.tasks), first_counter};
  };
  lower_ = plan(Triangle::lower);
  upper_ = plan(Triangle::upper);
  first_counts_ = upload(context, counts);
  counters_ = {context, first_counts_.size()};
  bytes_ = context.pool().live_bytes() - bytes_before;
}

// Finds where in the work array each place reads and writes.
void Inverse::plan_routes(Context& context, const Structure& structure) {
  const Index size = structure.size();
  const Index places = structure.place_starts.back();
  work_ = {context, checked_index(Count{size} + places, "numbers for an LDLT solve")};

  const auto parent_place = [&](Index supernode, Index place) {
    return structure.place_starts[structure.parents[supernode]] + structure.in_parent[place];
  };
  std::vector<Index> inbox_starts(places + 1);
  for (const Index supernode : Range{0, structure.supernodes()}) {
    for (const Index place : structure.places_below(supernode)) ++inbox_starts[parent_place(supernode, place)];
  }
  inbox_starts[0] += 2 * size;
  std::partial_sum(inbox_starts.begin(), inbox_starts.end(), inbox_starts.begin());  // the ends, until they are filled

  std::vector<Index> targets(places);
  std::vector<Index> sources = structure.rows;
  for (const Index supernode : Range{0, structure.supernodes()}) {
    const Range below = structure.places_below(supernode);
    for (const Index place : Range{structure.place_starts[supernode], below.first}) {
      targets[place] = sources[place] = size + structure.rows[place];
    }
    for (const Index place : below) targets[place] = --inbox_starts[parent_place(supernode, place)];
  }
  inbox_starts_ = upload(context, inbox_starts);
  targets_ = upload(context, targets);
  sources_ = upload(context, sources);
}

void Inverse::set_values(Context& context, const Factor& factor) const {
  if (pivots_.empty()) return;
  context.runtime().upload(entries_, factor.entries.data(), entries_.bytes());
  context.runtime().upload(pivots_, factor.pivots.data(), pivots_.bytes());
}

template <class Side>
void Inverse::solve(Context& context, const char* phase, const Solve& plan, const Side& side) const {
  const Phase timed(context.timers(), phase, Phase::no_level, static_cast<double>(entries_.bytes()));
  const PanelTable panels{column_starts_, place_starts_, entry_starts_, static_cast<Index>(entry_starts_.size()) - 1};
  TaskCounter* const tickets = counters_.data() + plan.first_counter;
  launch(context, static_cast<Index>(plan.tasks.size()),
         SolveTriangle<Side>{side, panels, entries_, plan.tasks, tickets, tickets + 1, tuning_.room},
         {tuning_.lanes, tuning_.room.bytes()});
}

void Inverse::apply(Context& context, const double* x, double* y, Update update) const {
  const auto step = [&](const char* phase, Count items, const auto& kernel) {
    const Phase timed(context.timers(), phase);
    launch(context, static_cast<Index>(items), kernel);
  };
  const auto size = static_cast<Index>(order_.size());
  const auto counters = static_cast<Index>(counters_.size());
  step("ldlt permute", larger(size, counters), Permute{size, order_, x, work_, counters, first_counts_, counters_});
  solve(context, "ldlt lower", lower_, Lower{inbox_starts_, targets_, work_});
  step("ldlt diagonal", size, DivideByPivots{pivots_, work_.data() + size});
  solve(context, "ldlt upper", upper_, Upper{sources_, work_});
  step("ldlt add", own_columns_.size(), PermuteBack{own_columns_, work_, update.scale, update.add, y});
}

}  // namespace cairn::ldlt
