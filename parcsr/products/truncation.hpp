// Truncation of a distributed matrix: a row's diag and offd entries compete together, and ghosts that lose all their
// entries leave the column map. Neither form communicates.
#pragma once

#include "options/kernels.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

JoinedCsr truncate(Context& context, const JoinedCsr& matrix, TruncationRule rule, TruncationPath path);
ParCsr truncate(Context& context, const ParCsr& matrix, TruncationRule rule, TruncationPath path);

}  // namespace cairn
