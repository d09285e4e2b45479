// Measures the caller's matrix. Every call is collective.
#pragma once

#include "amg/defaults/properties.hpp"
#include "amg/setup/grid.hpp"

namespace cairn {

// Each row without a diagonal can cost the Krylov method two iterations. Many of them make a saddle point problem.
constexpr Count rows_for_each_zero_diagonal = 200;

// Throws if more than a few diagonal entries are zero or missing.
std::pair<Grid, MatrixProperties> survey_grid(Context& context, const JoinedCsr& a);

// How far rows and columns are from summing to zero. It costs a transpose.
SumDefects mean_sum_defects(Context& context, const Grid& grid);

}  // namespace cairn
