#pragma once

#include <functional>

#include "sparse/csr.hpp"

namespace cairn {

// The result is compact, and its entries have the same form.
Csr transpose(Context& context, const Csr& matrix);
// The same, for a caller that adds the entries of each column to their count itself.
Csr transpose(Context& context, const Csr& matrix, const std::function<void(Index* counts)>& count_columns);

// In place, for a matrix whose columns are distinct within a row but out of order.
void sort_rows(Context& context, const Csr& matrix);

}  // namespace cairn
