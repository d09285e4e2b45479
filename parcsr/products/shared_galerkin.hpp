// P^T A P without a ghost row of A, and so without a copy of it. Each rank multiplies its own rows of A by its share of
// the transpose, and the owner of a coarse row adds up what the ranks have for it.
#pragma once

#include "parcsr/products/operations.hpp"

namespace cairn {

// Collective. `halo` is that of A's columns, and `a_magnitudes` are as the product of one rank takes them. P keeps its
// entries, but moves to arrays that also hold its ghost rows, so that it is not held twice. A failure leaves it unfit.
JoinedCsr galerkin_by_shares(Context& context, const TransposedShare& share, const JoinedCsr& a, const Halo& halo,
                             JoinedCsr& p, Provider provider = Provider::cairn, const Array<double>& a_magnitudes = {});

}  // namespace cairn
