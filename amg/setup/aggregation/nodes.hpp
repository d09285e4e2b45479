// A node is a run of consecutive rows or columns, all of one size and each on one rank.
#pragma once

#include "parcsr/par_csr.hpp"

namespace cairn {

// The indices that make up some nodes, and the nodes of some indices.
ColumnMap indices_of(Context& context, const ColumnMap& nodes, int size);
ColumnMap nodes_of(Context& context, const ColumnMap& indices, int size);

// Adds unused ghosts until all are of whole nodes, so that column j belongs to node j / size in the joined numbering.
JoinedCsr with_whole_nodes(Context& context, JoinedCsr matrix, int size);

}  // namespace cairn
