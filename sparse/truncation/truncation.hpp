// Truncation of one rank's rows, as truncation_rule.hpp defines it.
#pragma once

#include "options/kernels.hpp"
#include "sparse/csr.hpp"
#include "sparse/truncation/truncation_rule.hpp"

namespace cairn {

// The path that runs for `requested`. Throws if the rule is out of range, or the path does not apply to it.
TruncationPath truncation_path(TruncationRule rule, TruncationPath requested);

// The columns are in the joined numbering, and keep their order. Every path gives the same bits, and a row that loses
// nothing is unchanged. The result is compact and has arrays of its own, unless rule.keeps_all(): then it is `matrix`.
Csr truncate(Context& context, const Csr& matrix, TruncationRule rule, ColumnOrder order, TruncationPath path);

}  // namespace cairn
