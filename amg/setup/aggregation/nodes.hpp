// A node is a run of consecutive rows or columns, all of one size and each on one rank.
#pragma once

#include "amg/setup/grid.hpp"

namespace cairn {

// The indices that make up some nodes, and the nodes of some indices. Both lists ascend.
Array<GlobalIndex> indices_of(Context& context, const Array<GlobalIndex>& nodes, int size);
Array<GlobalIndex> nodes_of(Context& context, const Array<GlobalIndex>& indices, int size);

// Adds unused ghosts until all are of whole nodes, so that column j belongs to node j / size in the joined numbering.
JoinedCsr with_whole_nodes(Context& context, JoinedCsr matrix, int size);

// Collective. `owned` has `width` numbers for each column that this rank owns of `matrix`; the ghosts' are put after.
Array<double> with_ghosts(Context& context, const Array<double>& owned, int width, const JoinedCsr& matrix);

}  // namespace cairn
