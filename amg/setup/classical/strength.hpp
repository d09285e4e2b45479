#pragma once

#include "amg/setup/classical/strength_kernels.hpp"
#include "amg/setup/grid.hpp"

namespace cairn {

struct Strength {
  Array<double> cutoffs;    // for is_strong()
  Csr graph;                // it has no values, and its `nonzeros` are the matrix's, an upper bound
  Array<Index> dependants;  // how many rows, on any rank, depend strongly on each; it has room for the ghosts

  // For a pass over the graph.
  Shape shape(const Context& context) const;
};

// Collective.
Strength find_strength(Context& context, const Grid& grid, StrengthRule rule);

}  // namespace cairn
