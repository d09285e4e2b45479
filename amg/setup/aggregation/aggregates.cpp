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
  for (bool undecided = true; undecided;) {
    launch(context, halo.owned(), SpreadKeys{strong, keys, nearby}, shape);
    halo.gather(context, nearby.data());
    undecided = context.ranks().any(reduce(context, halo.owned(), DecideRoots{strong, nearby, keys}, shape) > 0);
    halo.gather(context, keys.data());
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
    membership = multiply_truncated(context, bonds.a, membership, {0, 1});
    set_to_ones(context, membership.local);
  }
  const JoinedCsr all = with_ghost_rows(context, membership, bonds.halo);
  Aggregates aggregates{transpose(context, membership), all, {context, all.local.rows}};
  launch(context, all.local.rows, ListAggregates{all.local.view(), aggregates.of_node});
  context.ranks().together([&] { aggregates.nearby.local = multiply(context, bonds.a.local, all.local); });
  return aggregates;
}

}  // namespace cairn
