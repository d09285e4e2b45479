// Global order lists a rank's entries row by row with ascending global columns, as callers see them: in each row the
// ghosts below the owned columns, then the diag block, then the other ghosts.
#pragma once

#include "parcsr/par_csr.hpp"

namespace cairn {

// One rank's rows with global columns.
struct GlobalCsr {
  Array<GlobalIndex> offsets, columns;
  Array<double> values;
};

inline Index local_nonzeros(const ParCsr& matrix) { return matrix.diag.nonzeros + matrix.offd.nonzeros; }

// Offsets and columns count from `base`.
GlobalCsr to_global_order(Context& context, const ParCsr& matrix, int base = 0);

// `matrix.local` is compact and in the joined numbering, but its entries are in global order.
ParCsr from_global_order(Context& context, JoinedCsr matrix);

// Shares the pattern of `matrix`. Without ghosts it shares `values` too, which are in global order.
ParCsr with_values(Context& context, ParCsr matrix, const Array<double>& values);

}  // namespace cairn
