#pragma once

#include "sparse/csr.hpp"

namespace cairn {

// The result is compact, and its entries have the same form.
Csr transpose(Context& context, const Csr& matrix);

// In place, for a matrix whose columns are distinct within a row but out of order.
void sort_rows(Context& context, const Csr& matrix);

}  // namespace cairn
