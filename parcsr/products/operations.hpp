// Collective operations on distributed matrices.
#pragma once

#include "options/kernels.hpp"
#include "parcsr/exchange/halo.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

// What one rank's rows of a matrix give to its transpose.
struct TransposedShare {
  Csr rows;   // one for each owned column, and then for each ghost; they lie in the arrays of the transpose
  Halo halo;  // of those ghosts
};

struct Transposition {
  JoinedCsr matrix;
  TransposedShare share;
};

JoinedCsr transpose(Context& context, const JoinedCsr& a);
// The same, given the compact transpose of this rank's rows.
Transposition finish_transpose(Context& context, const JoinedCsr& a, const Csr& local);

// In a product, each factor's columns are dealt as the next one's rows are.
// A B, each entry summed in double precision in the order of A's row.
JoinedCsr multiply(Context& context, const JoinedCsr& a, const JoinedCsr& b, Provider provider = Provider::cairn);
// The same, for a caller that has the halo of A's columns.
JoinedCsr multiply(Context& context, const JoinedCsr& a, const Halo& halo, const JoinedCsr& b);

// Truncates each row as it is built. The rule is one that a RowPlan takes.
JoinedCsr multiply_truncated(Context& context, const JoinedCsr& a, const JoinedCsr& b, TruncationRule rule);
JoinedCsr multiply_truncated(Context& context, const JoinedCsr& a, const Halo& halo, const JoinedCsr& b,
                             TruncationRule rule);

// R A P, as sparse/product/product.hpp computes it. It copies A and P to add their ghost rows.
JoinedCsr galerkin_product(Context& context, const JoinedCsr& r, const JoinedCsr& a, const JoinedCsr& p,
                           Provider provider = Provider::cairn, const Array<double>& a_magnitudes = {});

// y = A x, for a product that is taken once.
void multiply(Context& context, const ParCsr& a, const double* x, double* y, Provider provider = Provider::cairn);

}  // namespace cairn
