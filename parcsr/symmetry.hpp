#pragma once

#include "parcsr/par_csr.hpp"

namespace cairn {

// Collective. Tests a square matrix in one pass, up to rounding, without forming its transpose.
bool is_symmetric(Context& context, const JoinedCsr& a);

}  // namespace cairn
