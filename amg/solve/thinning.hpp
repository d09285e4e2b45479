// Half of a Galerkin product's couplings are too weak to matter to a Jacobi sweep, so the cycle leaves them out. The
// row sums stay, and the coarser levels come from the whole matrix, so they still see every link.
#pragma once

#include "amg/setup/grid.hpp"

namespace cairn {

// The packed matrix of `grid`, without those. It takes the entries over, which leaves the grid's own unfit. The
// diagonal keeps its place, but not its meaning. A symmetric matrix stays so.
Csr thinned(Context& context, const Grid& grid);

}  // namespace cairn
