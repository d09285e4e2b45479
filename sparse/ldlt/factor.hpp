// P A P^T = L D L^T on the host, with a unit L and a diagonal D. Pivots are taken in the structure's order.
#pragma once

#include "sparse/ldlt/structure.hpp"

namespace cairn::ldlt {

// A preconditioner can tolerate flaws. A pivot that vanishes is then replaced by the diagonal's own size, which inverts
// A + e e^T in the place of a singular A and so solves every consistent system. Pivots may also be small, and A may be
// as far from symmetric as the rounding of Galerkin products leaves it.
enum class Flaws { refuse, tolerate };

// A plain panel is [L11; L21]. An inverted one is [I; -L21] L11^-1, so that solving with it is a product.
enum class Panels { plain, inverted };

struct Factor {
  std::vector<double> entries;
  std::vector<double> pivots;
};

// Throws, naming the row, if A is not symmetric or a pivot is unusable. The result is the same on any number of
// threads.
Factor factor(const Matrix& a, const Structure& structure, Flaws flaws, Panels panels = Panels::inverted);

}  // namespace cairn::ldlt
