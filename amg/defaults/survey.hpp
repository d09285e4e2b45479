// Measures the caller's matrix. Every call is collective.
#pragma once

#include "amg/defaults/properties.hpp"
#include "amg/setup/grid.hpp"

namespace cairn {

// Throws if more than a few diagonal entries are zero or missing.
std::pair<Grid, MatrixProperties> survey_grid(Context& context, const JoinedCsr& a);

// How far rows and columns are from summing to zero. It costs a transpose.
SumDefects mean_sum_defects(Context& context, const Grid& grid);

}  // namespace cairn
