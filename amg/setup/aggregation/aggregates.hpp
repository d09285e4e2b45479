// Groups nodes into aggregates, which may span ranks and do not depend on the partition.
#pragma once

#include "amg/setup/grid.hpp"

namespace cairn {

struct Aggregates {
  JoinedCsr members;     // for each aggregate, its nodes
  JoinedCsr nearby;      // for each node, its own aggregate and those of its strong neighbours
  Array<Index> of_node;  // for each node and each ghost of the graph, a column of `nearby`, or -1
};

// Collective. `graph` holds the squared norms of the scaled blocks.
Aggregates aggregate(Context& context, const JoinedCsr& graph, double threshold);

}  // namespace cairn
