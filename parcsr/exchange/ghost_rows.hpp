// Sends whole rows between ranks. Every call is collective.
#pragma once

#include "parcsr/exchange/ghost_rows_kernels.hpp"
#include "parcsr/exchange/halo.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

struct ArrivedRows {
  Csr rows;
  ColumnMap column_map;  // the one that was given, and the ghosts that they bring
  Index entries_sent = 0;
};

// `rows` has one for each item that the route sends, in the joined numbering of `partition` and `column_map`. Their
// columns arrive in no order. It takes a wait more if their mean length is over `likely_length`.
ArrivedRows send_rows(Context& context, const Route& route, const LeavingRows& rows, double likely_length,
                      const Partition& partition, const Array<GlobalIndex>& column_map);

// One for each ghost of `halo`, which is over the matrix's rows. Their columns ascend.
ArrivedRows fetch_ghost_rows(Context& context, const JoinedCsr& matrix, const Halo& halo);

// The matrix's own rows followed by those. The column map grows to cover them. It is a copy, unless the halo has no
// ghosts.
JoinedCsr with_ghost_rows(Context& context, const JoinedCsr& matrix, const Halo& halo);

}  // namespace cairn
