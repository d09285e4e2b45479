#include "amg/setup/components.hpp"

#include "amg/setup/components_kernels.hpp"
#include "parcsr/filter.hpp"

namespace cairn {

int component_count(const Hints& hints, int unknowns_per_node) {
  return hints.component_count > 0 ? hints.component_count : unknowns_per_node;
}

Array<Index> components_of(Context& context, const Partition& rows, int unknowns_per_node, const Hints& hints) {
  if (hints.component_count > 0) return hints.components;
  Array<Index> components(context, rows.local_size());
  launch(context, rows.local_size(), InterleaveComponents{rows.first(), unknowns_per_node, components});
  return components;
}

Grid decouple(Context& context, const Grid& grid, const Array<Index>& components) {
  const Array<Index> joined = grid.halo.with_ghosts(context, components);
  return make_grid(context, filter(context, grid.plain(context), SameComponent{{}, joined}));
}

}  // namespace cairn
