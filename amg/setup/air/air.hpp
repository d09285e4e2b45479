// Approximate ideal restriction; air_kernels.hpp has the formula. Every call is collective.
#pragma once

#include "amg/setup/grid.hpp"

namespace cairn {

// What is left out of N, as a fraction of a row's mean, and of R, as a fraction of a row's largest.
struct AirCuts {
  double step = 0.1, weight = 0.01;
};

// The series has `distance` terms.
JoinedCsr air_restriction(Context& context, const Grid& grid, const Array<Index>& coarse_rows, int distance,
                          AirCuts cuts = {});

// Moves the entries under `fraction` of their row's mean off-diagonal magnitude to the diagonal.
Grid lump_small_entries(Context& context, const Grid& grid, double fraction);

}  // namespace cairn
