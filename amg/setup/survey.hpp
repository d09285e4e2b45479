// Measures the caller's matrix. Every call is collective.
#pragma once

#include "amg/setup/character.hpp"
#include "amg/setup/grid.hpp"

namespace cairn {

// Throws if more than a few diagonal entries are zero or missing.
std::pair<Grid, Character> survey_grid(Context& context, const JoinedCsr& a);

// How far rows and columns are from summing to zero. It costs a transpose.
Leaks mean_leaks(Context& context, const Grid& grid);

}  // namespace cairn
