// P^T A P without a ghost row of A, and so without a copy of it. Each rank multiplies its own rows of A by its share of
// the transpose, and the owner of a coarse row adds up what the ranks have for it. Every call is collective.
#pragma once

#include <functional>

#include "parcsr/products/operations.hpp"

namespace cairn {

// One rank's product, given P with its ghost rows. Its entries lie at the front of their arrays, and should leave room
// for `spare_rows` more.
using ShareOfProduct = std::function<Csr(const Csr& p, Index spare_rows)>;

// `halo` is that of A's columns. P keeps its entries, but moves to arrays that also hold its ghost rows, so that it is
// not held twice. A failure leaves it unfit.
JoinedCsr galerkin_by_shares(Context& context, const TransposedShare& share, const Halo& halo, JoinedCsr& p,
                             const ShareOfProduct& multiply);
// With the product of sparse/product/product.hpp.
JoinedCsr galerkin_by_shares(Context& context, const TransposedShare& share, const JoinedCsr& a, const Halo& halo,
                             JoinedCsr& p, Provider provider = Provider::cairn, const Array<double>& a_magnitudes = {});

}  // namespace cairn
