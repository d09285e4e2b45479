#include "amg/setup/components.hpp"

#include "amg/setup/components_kernels.hpp"

namespace cairn {

Array<Index> interleaved_components(Context& context, const Partition& rows, int unknowns_per_node) {
  Array<Index> components(context, rows.local_size());
  launch(context, rows.local_size(), InterleaveComponents{rows.first(), unknowns_per_node, components});
  return components;
}

Grid decouple(Context& context, const Grid& grid, const Array<Index>& components) {
  const Csr& a = grid.a.local;
  const Array<Index> joined(context, grid.halo.joined_size());
  copy(context, components.data(), a.rows, joined.data());
  grid.halo.gather(context, joined.data());

  const Shape shape = lanes_for(a.mean_length(), 4);
  const Array<Index> lengths(context, a.rows + 1);
  launch(context, a.rows, CountOwnComponent{a.view(), joined, lengths}, shape);
  JoinedCsr kept = grid.a;
  kept.local = Csr::with_lengths(context, a.width, lengths);
  launch(context, a.rows, CopyOwnComponent{a.view(), joined, kept.local.view()}, shape);
  return make_grid(context, kept);
}

}  // namespace cairn
