// Residuals of a stored matrix that the rounding of A x cannot falsify, in one pass over it.
#pragma once

#include <vector>

#include "parcsr/operators/operator.hpp"
#include "sparse/csr.hpp"

namespace cairn {

// Collective. `ghosts` has the values of each x for the columns of `offd`, and no columns if that is absent.
// A b may be its own r. With `has_hubs` a warp takes each row.
std::vector<ResidualNorms> form_residuals(Context& context, const Csr& diag, const Csr& offd,
                                          const Columns<const double>& ghosts, const ResidualRequest& request,
                                          bool has_hubs = false);

}  // namespace cairn
