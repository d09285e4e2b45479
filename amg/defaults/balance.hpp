// Undoes the scaling of a matrix's rows.
#pragma once

#include <optional>

#include "amg/defaults/properties.hpp"
#include "amg/setup/grid.hpp"

namespace cairn {

struct BalancedRows {
  JoinedCsr a;            // W A
  Array<double> weights;  // the diagonal of W, which is at most 1
  double span = 1;        // the largest weight over the smallest
};

// Collective. W makes the matrix symmetric if it can, and else evens out rows that are out of scale with their
// neighbours. Unless it is `forced`, there is none where it would gain little.
std::optional<BalancedRows> balance_rows(Context& context, const Grid& grid, const MatrixProperties& matrix,
                                         bool forced);

}  // namespace cairn
