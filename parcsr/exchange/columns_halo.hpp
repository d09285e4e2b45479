// Brings the ghosts of several vectors in one message. Every call is collective.
#pragma once

#include "parcsr/columns_kernels.hpp"
#include "parcsr/exchange/halo.hpp"

namespace cairn {

template <class Vectors>
Array<Batch<typename Vectors::Number>> ghost_batches(Context& context, const Halo& halo, const Vectors& owned) {
  if (context.ranks().alone()) return {};
  const Array<Batch<typename Vectors::Number>> packed(context, halo.route().outgoing());
  launch(context, halo.route().outgoing(), PackRows<Vectors>{owned, halo.sent(), packed});
  return halo.route().send(context, packed);
}

// The ghosts follow the owned rows.
template <class Real>
void gather_columns(Context& context, const Halo& halo, const Interleaved<Real>& joined) {
  const Array<Batch<Real>> ghosts = ghost_batches(context, halo, joined);
  launch(context, halo.ghosts(), UnpackRows<Real>{ghosts, joined, halo.owned()});
}

}  // namespace cairn
