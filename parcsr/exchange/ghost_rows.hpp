// Sends whole rows between ranks. Every call is collective.
#pragma once

#include "parcsr/exchange/ghost_rows_kernels.hpp"
#include "parcsr/exchange/halo.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

// Rows that have arrived, with global columns; `rows.columns` is undefined.
struct ArrivedRows {
  Csr rows;
  Array<GlobalIndex> columns;
};

// `rows` has one for each item that the route sends, in the joined numbering of `partition` and `column_map`.
ArrivedRows send_rows(Context& context, const Route& route, const LeavingRows& rows, const Partition& partition,
                      const Array<GlobalIndex>& column_map);

// The matrix's own rows followed by one for each ghost of `halo`, which is over its rows. The column map grows to cover
// them.
JoinedCsr with_ghost_rows(Context& context, const JoinedCsr& matrix, const Halo& halo);

}  // namespace cairn
