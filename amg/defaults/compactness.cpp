#include "amg/defaults/compactness.hpp"

#include <cmath>

#include "amg/defaults/compactness_kernels.hpp"
#include "amg/setup/aggregation/nodes.hpp"

namespace cairn {

Compactness measure_compactness(Context& context, const Grid& grid, int unknowns_per_node,
                                const TallMatrix& coordinates) {
  // A prime, which few grids have for a side.
  constexpr Index stride = 13;
  if (context.ranks().any(grid.a.rows.end() % unknowns_per_node != 0)) return {};
  const int dimensions = coordinates.columns;
  const JoinedCsr a = with_whole_nodes(context, grid.a, unknowns_per_node);
  const Partition nodes(context.ranks(), grid.rows() / unknowns_per_node, a.rows.all().first / unknowns_per_node);
  JoinedCsr graph{nodes, nodes, {}, nodes_of(context, a.column_map, unknowns_per_node)};
  graph.local.width = a.local.width / unknowns_per_node;
  const Array<double> positions = Halo(context, graph).with_ghosts(context, coordinates.values, dimensions);

  const auto first = static_cast<Index>((stride - nodes.first() % stride) % stride);
  const CountSurfaceNodes kernel{a.local.view(), unknowns_per_node, dimensions, positions, first, stride};
  const SurfaceCounts found = reduce(context, divide_up(nodes.local_size() - first, stride), kernel, {32});
  const double of_cube = 2 * dimensions * std::pow(static_cast<double>(nodes.global_size()), 1 - 1.0 / dimensions);
  const auto compactness_of = [&](Count samples) {
    return of_cube / static_cast<double>(stride * std::max<Count>(context.ranks().sum(samples), 1));
  };
  return {compactness_of(found.outer), compactness_of(found.all)};
}

}  // namespace cairn
