#include "parcsr/par_csr_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<LocalizeColumns, GlobalizeColumns, CountForeign, ListForeign, FlagDistinctGhosts, KeepFlagged,
                  CountGhostsBelow, FlagUsedGhosts, RenumberGhosts, MeasureBlocks, CopyGhostEntries>
    par_csr_kernels;
}
