#pragma once

#include "device/launch.hpp"
#include "parcsr/filter_kernels.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

// The entries that `rule` keeps, in a compact matrix with the same ghosts.
template <class Rule>
JoinedCsr filter(Context& context, JoinedCsr matrix, const Rule& rule) {
  const Csr all = matrix.local;
  const Shape shape = lanes_for(all.mean_length(), 4);
  const Array<Index> lengths(context, all.rows + 1);
  launch(context, all.rows, CountKept<Rule>{all.view(), rule, lengths}, shape);
  matrix.local = Csr::with_lengths(context, all.width, lengths);
  launch(context, all.rows, CopyKept<Rule>{all.view(), rule, matrix.local.view()}, shape);
  return matrix;
}

}  // namespace cairn
