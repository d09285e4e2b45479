// A space of coarse unknowns, and A's matrix on it.
#pragma once

#include <optional>

#include "amg/setup/grid.hpp"
#include "parcsr/products/reshaping.hpp"

namespace cairn {

struct CoarseSpace {
  JoinedCsr p, r;                 // R is the transpose of P
  JoinedCsr matrix;               // R A P
  std::optional<Selection> kept;  // the given columns that P still has, unless that is all of them
};

// Collective. A may cancel most of a column's energy, as a curl does a gradient's, and leave its rounding. Then the
// columns that have nothing else are dropped, and the matrix gets back the symmetry and zero row sums that it would
// have without rounding.
CoarseSpace make_coarse_space(Context& context, const Grid& fine, const JoinedCsr& p, bool symmetric);

}  // namespace cairn
