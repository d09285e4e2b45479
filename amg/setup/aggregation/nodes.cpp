#include "amg/setup/aggregation/nodes.hpp"

#include <algorithm>

namespace cairn {

ColumnMap indices_of(Context& context, const ColumnMap& nodes, int size) {
  std::vector<GlobalIndex> indices;
  for (const GlobalIndex node : nodes.on_host(context)) {
    for (int k = 0; k < size; ++k) indices.push_back(node * size + k);
  }
  return {context, indices};
}

ColumnMap nodes_of(Context& context, const ColumnMap& indices, int size) {
  std::vector<GlobalIndex> nodes = indices.on_host(context);
  for (GlobalIndex& node : nodes) node /= size;
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return {context, nodes};
}

JoinedCsr with_whole_nodes(Context& context, JoinedCsr matrix, int size) {
  const ColumnMap ghosts = indices_of(context, nodes_of(context, matrix.column_map, size), size);
  if (ghosts.size() == matrix.column_map.size()) return matrix;
  matrix.local.columns = clone(context, matrix.local.columns);
  renumber_ghosts(context, matrix.columns, matrix.column_map, ghosts, matrix.local);
  matrix.column_map = ghosts;
  return matrix;
}

}  // namespace cairn
