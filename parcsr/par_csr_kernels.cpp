#include "parcsr/par_csr_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<LocalizeColumns, GlobalizeColumns, CountForeign, ListForeign, FlagDistinct, KeepFlagged,
                  CountGhostsBelow, FlagUsedGhosts, RenumberGhosts, MeasureBlocks, JoinOffsets, MoveBlocks>
    par_csr_kernels;
}
