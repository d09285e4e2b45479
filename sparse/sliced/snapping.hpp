// Rounds interpolation weights, in place, to values that narrow slices hold exactly. Row sums are kept.
#pragma once

#include "sparse/csr.hpp"

namespace cairn {

void snap_weights(Context& context, const Csr& p);

// Also returns the transpose, whose first pass it may share.
Csr snap_and_transpose(Context& context, Csr& p);

}  // namespace cairn
