// Collective operations on distributed matrices.
#pragma once

#include "parcsr/par_csr.hpp"
#include "utilities/options.hpp"

namespace cairn {

JoinedCsr transpose(Context& context, const JoinedCsr& a);

// A B, each entry summed in double precision in the order of A's row.
JoinedCsr multiply(Context& context, const JoinedCsr& a, const JoinedCsr& b, Provider provider = Provider::cairn);

// R A P.
JoinedCsr galerkin_product(Context& context, const JoinedCsr& r, const JoinedCsr& a, const JoinedCsr& p,
                           Provider provider = Provider::cairn);

// y = A x.
void multiply(Context& context, const ParCsr& a, const double* x, double* y, Provider provider = Provider::cairn);

}  // namespace cairn
