// The joined numbering of columns (see par_csr.hpp), for kernels.
#pragma once

#include "sparse/csr.hpp"

namespace cairn {

struct ColumnNumbering {
  GlobalIndex first;
  Index owned;
  const GlobalIndex* ghosts;
  Index ghost_count;

  CAIRN_KERNEL bool owns(GlobalIndex column) const { return column >= first && column < first + owned; }
  CAIRN_KERNEL GlobalIndex global(Index column) const {
    return column < owned ? first + column : ghosts[column - owned];
  }
  CAIRN_KERNEL Index local(GlobalIndex column) const {
    return owns(column) ? static_cast<Index>(column - first)
                        : owned + first_not_below(ghosts, {0, ghost_count}, column);
  }
};

}  // namespace cairn
