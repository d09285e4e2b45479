// Collective operations on distributed matrices.
#pragma once

#include "options/kernels.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

JoinedCsr transpose(Context& context, const JoinedCsr& a);
// The same, given the compact transpose of this rank's rows.
JoinedCsr finish_transpose(Context& context, const JoinedCsr& a, const Csr& local);

// In a product, each factor's columns are dealt as the next one's rows are.
// A B, each entry summed in double precision in the order of A's row.
JoinedCsr multiply(Context& context, const JoinedCsr& a, const JoinedCsr& b, Provider provider = Provider::cairn);

// Truncates each row as it is built. The rule is one that a RowPlan takes.
JoinedCsr multiply_truncated(Context& context, const JoinedCsr& a, const JoinedCsr& b, TruncationRule rule);

// R A P, as sparse/product/product.hpp computes it.
JoinedCsr galerkin_product(Context& context, const JoinedCsr& r, const JoinedCsr& a, const JoinedCsr& p,
                           Provider provider = Provider::cairn, const Array<double>& a_magnitudes = {});

// y = A x, for a product that is taken once.
void multiply(Context& context, const ParCsr& a, const double* x, double* y, Provider provider = Provider::cairn);

}  // namespace cairn
