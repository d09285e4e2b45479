#include "amg/setup/aggregation/near_null_space.hpp"

#include "amg/setup/aggregation/near_null_space_kernels.hpp"
#include "amg/setup/components.hpp"

namespace cairn {
namespace {

int rotations(const Hints& hints, int unknowns_per_node) {
  const int dimensions = hints.coordinates.columns;
  return unknowns_per_node < dimensions ? 0 : dimensions * (dimensions - 1) / 2;
}

void require_whole_nodes(const Communicator& ranks, const Partition& rows, int unknowns_per_node) {
  ranks.together([&] {
    if (rows.end() % unknowns_per_node == 0) return;
    throw Error(Status::invalid_input, "aggregation needs each node on one rank, but rank ", ranks.rank(),
                " ends before row ", rows.end(),
                " (counting from 0), within a node of unknowns_per_node=", unknowns_per_node,
                "; deal the rows in whole nodes, or set coarsening=pmis");
  });
}

// About a far origin, a rotation could not be told from a translation.
Position centre_of(Context& context, const TallMatrix& coordinates, Index nodes) {
  Position centre = reduce(context, nodes, SumPositions{coordinates.values, coordinates.columns});
  context.ranks().all_reduce(centre.along, 3, Communicator::Reduction::sum);
  const auto count = static_cast<double>(context.ranks().sum(Count{nodes}));
  for (double& sum : centre.along) sum /= count;
  return centre;
}

}  // namespace

bool has_near_null_space(const Hints& hints, int unknowns_per_node) {
  return hints.near_null_space.columns > 0 || rotations(hints, unknowns_per_node) > 0;
}

NearNullSpace near_null_space(Context& context, const Partition& rows, int unknowns_per_node, const Hints& hints) {
  require_whole_nodes(context.ranks(), rows, unknowns_per_node);
  if (hints.near_null_space.columns > 0) return {unknowns_per_node, hints.near_null_space};

  const int turns = rotations(hints, unknowns_per_node);
  const int count = component_count(hints, unknowns_per_node) + turns;
  const Array<double> values(context, Count{rows.local_size()} * count);
  const Array<Index> components = components_of(context, rows, unknowns_per_node, hints);
  launch(context, rows.local_size(), FillConstants{components, count, values});
  if (turns > 0) {
    const TallMatrix& coordinates = hints.coordinates;
    const Index nodes = rows.local_size() / unknowns_per_node;
    launch(context, nodes,
           FillRotations{coordinates.values, coordinates.columns, centre_of(context, coordinates, nodes),
                         unknowns_per_node, count, values});
  }
  return {unknowns_per_node, {count, values}};
}

}  // namespace cairn
