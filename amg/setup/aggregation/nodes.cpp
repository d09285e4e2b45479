#include "amg/setup/aggregation/nodes.hpp"

#include <algorithm>

namespace cairn {

Array<GlobalIndex> indices_of(Context& context, const Array<GlobalIndex>& nodes, int size) {
  std::vector<GlobalIndex> indices;
  for (const GlobalIndex node : download(context, nodes)) {
    for (int k = 0; k < size; ++k) indices.push_back(node * size + k);
  }
  return upload(context, indices);
}

Array<GlobalIndex> nodes_of(Context& context, const Array<GlobalIndex>& indices, int size) {
  std::vector<GlobalIndex> nodes = download(context, indices);
  for (GlobalIndex& node : nodes) node /= size;
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return upload(context, nodes);
}

JoinedCsr with_whole_nodes(Context& context, JoinedCsr matrix, int size) {
  const Array<GlobalIndex> ghosts = indices_of(context, nodes_of(context, matrix.column_map, size), size);
  if (ghosts.size() == matrix.column_map.size()) return matrix;
  matrix.local.columns = clone(context, matrix.local.columns);
  renumber_ghosts(context, matrix.columns, matrix.column_map, ghosts, matrix.local);
  matrix.column_map = ghosts;
  return matrix;
}

Array<double> with_ghosts(Context& context, const Array<double>& owned, int width, const JoinedCsr& matrix) {
  if (context.ranks().alone()) return owned;
  context.ranks().together([&] { checked_index(Count{matrix.local.width} * width, "numbers of its nodes"); });
  const Partition numbers(context.ranks(), matrix.columns.own().size() * width, matrix.columns.all().first * width);
  const Halo halo(context, numbers, indices_of(context, matrix.column_map, width));
  Array<double> joined(context, halo.joined_size());
  copy(context, owned.data(), halo.owned(), joined.data());
  halo.gather(context, joined.data());
  return joined;
}

}  // namespace cairn
