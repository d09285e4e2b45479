#include "amg/setup/aggregation/aggregates.hpp"

#include "amg/setup/aggregation/aggregates_kernels.hpp"
#include "amg/setup/classical/splitting.hpp"
#include "amg/setup/pattern.hpp"
#include "parcsr/exchange/ghost_rows.hpp"
#include "parcsr/filter.hpp"
#include "parcsr/products/operations.hpp"
#include "sparse/product/product.hpp"

namespace cairn {
namespace {

// The grid has no facts about its rows.
Grid strong_bonds(Context& context, const JoinedCsr& graph, double threshold) {
  const Halo halo(context, graph.columns, graph.column_map);
  const Array<double> strongest(context, halo.joined_size());
  launch(context, halo.owned(), FindStrongest{graph.local.view(), strongest}, lanes_for(graph.local.mean_length(), 8));
  halo.gather(context, strongest.data());
  return {filter(context, graph, StrongBonds{strongest, threshold * threshold}), halo, {}, {}, {}};
}

Splitting choose_roots(Context& context, const Grid& bonds) {
  const Halo& halo = bonds.halo;
  const CsrView strong = bonds.a.local.view();
  const Shape shape = lanes_for(bonds.a.local.mean_length(), 8);
  const Array<GlobalIndex> keys(context, halo.joined_size());
  const Array<GlobalIndex> nearby = zeros<GlobalIndex>(context, halo.joined_size());
  launch(context, halo.owned(), DrawKeys{strong, bonds.a.rows.first(), keys});
  halo.gather(context, keys.data());
  // Waiting for the count of undecided nodes costs more than a spare round, and few graphs need fewer rounds.
  constexpr int first_check = 5, check_every = 2;
  const Array<Count> undecided(context, 1);
  for (int round = 1;; ++round) {
    launch(context, halo.owned(), SpreadKeys{strong, keys, nearby}, shape);
    halo.gather(context, nearby.data());
    reduce_into(context, halo.owned(), DecideRoots{strong, nearby, keys}, undecided.data(), shape);
    const bool checks = round >= first_check && (round - first_check) % check_every == 0;
    const Readout<Count> count(context, checks ? undecided : Array<Count>());
    halo.gather(context, keys.data());
    if (checks && !context.ranks().any(count.get(context).front() > 0)) break;
  }
  const Array<Index> flags(context, halo.joined_size() + 1);
  launch(context, halo.joined_size() + 1, FlagRoots{keys, halo.joined_size(), flags});
  return split_by_flags(context, bonds, flags);
}

}  // namespace

Aggregates aggregate(Context& context, const JoinedCsr& graph, double threshold) {
  const Grid bonds = strong_bonds(context, graph, threshold);
  JoinedCsr membership = injection(context, bonds, choose_roots(context, bonds));
  // Twice, each node joins the aggregate to which its bonds add up to most.
  for (int step = 0; step < 2; ++step) {
    membership = multiply_truncated(context, bonds.a, bonds.halo, membership, {0, 1});
    set_to_ones(context, membership.local);
  }
  const JoinedCsr all = with_ghost_rows(context, membership, bonds.halo);
  Aggregates aggregates{transpose(context, membership), all, {context, all.local.rows}};
  launch(context, all.local.rows, ListAggregates{all.local.view(), aggregates.of_node});
  aggregates.nearby.local = multiply(context, bonds.a.local, all.local);
  return aggregates;
}

}  // namespace cairn
