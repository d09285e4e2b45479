#pragma once

#include "amg/solve/level_matrix.hpp"
#include "amg/solve/smoothers/block_diagonal.hpp"

namespace cairn {

// Collective. The largest eigenvalue of M A for a symmetric A, estimated from below by Lanczos steps. It is 0 if there
// is nothing to go by.
template <class Real>
double estimate_largest_eigenvalue(Context& context, const LevelMatrix<Real>& a, const BlockDiagonal<Real>& m,
                                   GlobalIndex first_row, int steps);

}  // namespace cairn
