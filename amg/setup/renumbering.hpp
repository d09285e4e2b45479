// New numbers for each rank's rows, under which neighbours lie near each other in memory. Every call is collective.
#pragma once

#include "amg/setup/grid.hpp"

namespace cairn {

// The share of entries that read a part of x which none of the few rows before has read: near 1 for random numbers.
double measure_scatter(Context& context, const JoinedCsr& a);

// The former number of each row, patch by patch.
Array<Index> order_by_patches(Context& context, const Csr& a);

Grid renumbered(Context& context, const Grid& grid, const Array<Index>& former_rows);

}  // namespace cairn
