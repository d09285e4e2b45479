// The host's forms of copy_sorted and move_to_front. Both count the entries ahead of each entry, which takes more
// comparisons than sorting does, but in vector instructions and without branches.
#pragma once

#include "sparse/row_sort.hpp"
#include "sparse/truncation/truncation_rule.hpp"

#if !CAIRN_GPU_COMPILER
#include "device/host/form.hpp"

namespace cairn {

void copy_sorted(host::Lane lane, Entries row, double scale, const AnyEntries& to);
Entries move_to_front(host::Lane lane, Entries all, Index limit, ColumnOrder order);

}  // namespace cairn
#endif
