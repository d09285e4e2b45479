// Products of one rank's sparse matrices. Entries that cancel stay, as stored zeros. The factors may be packed.
#pragma once

#include "device/vendor_sparse.hpp"
#include "options/kernels.hpp"
#include "sparse/csr.hpp"
#include "sparse/truncation/truncation_rule.hpp"

namespace cairn {

// Cairn's own product has the form of B.
Csr multiply(Context& context, const Csr& a, const Csr& b, Provider provider = Provider::cairn);

// Truncates each row as it is built. The rule is one that a RowPlan takes.
Csr multiply_truncated(Context& context, const Csr& a, const Csr& b, TruncationRule rule, ColumnOrder order);

// R A P, which is plain. Only P may be in packed fours. An entry's error is within about 1e-18 of the magnitude of its
// whole row for each of its terms. `a_magnitudes` are those of row_magnitudes(), if the caller has them. `spare_rows`
// is as in a RowPlan.
Csr galerkin_product(Context& context, const Csr& r, const Csr& a, const Csr& p, Provider provider = Provider::cairn,
                     const Array<double>& a_magnitudes = {}, Index spare_rows = 0);

struct PackedProduct {
  Csr matrix;
  Array<double> losses;  // what packing has taken from each row's sum
};

// The same product, which is never held in the plain form.
PackedProduct packed_galerkin_product(Context& context, const Csr& r, const Csr& a, const Csr& p,
                                      const Array<double>& a_magnitudes = {});

VendorCsr vendor_form(Context& context, const Csr& matrix);

}  // namespace cairn
