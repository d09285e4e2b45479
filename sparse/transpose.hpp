#pragma once

#include "sparse/csr.hpp"

namespace cairn {

// The result is compact. A matrix whose values are all floats can say so, and is quicker.
Csr transpose(Context& context, const Csr& matrix, bool holds_floats = false);

// In place, for a matrix whose columns are distinct within a row but out of order.
void sort_rows(Context& context, const Csr& matrix);

}  // namespace cairn
