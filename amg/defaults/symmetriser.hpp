// Finds the row weights that make a matrix symmetric; symmetriser_kernels.hpp says how. Every call is collective.
#pragma once

#include "amg/setup/grid.hpp"

namespace cairn {

// Whether a sample of the rows says that there are such weights, and that they differ.
bool is_scaled_symmetric(Context& context, const Grid& grid);

// `sizes` has each row's magnitude, or 0 for an inert row, which gets the weight 0; and then the ghosts'.
Array<double> symmetrising_weights(Context& context, const Grid& grid, const Array<double>& sizes, double typical_size);

}  // namespace cairn
