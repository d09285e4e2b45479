// Ways to cut a distributed matrix, to deal it anew, and to change its diagonal. Every call is collective.
#pragma once

#include "parcsr/exchange/halo.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

// Some of a partition's indices, which stay on their ranks.
struct Selection {
  Array<Index> places;  // of the owned ones
  JoinedCsr spread;     // the columns of the identity that belong to them; A times this has their columns

  const Partition& chosen() const { return spread.columns; }
};

// Those whose label is `wanted`.
Selection select(Context& context, const Partition& all, const Array<Index>& labels, Index wanted);

// The chosen rows, or columns, with exactly their values.
JoinedCsr rows_of(Context& context, const JoinedCsr& matrix, const Selection& rows);
JoinedCsr columns_of(Context& context, const JoinedCsr& matrix, const Selection& columns);

// The identity, with its rows dealt in one way and its columns in another.
JoinedCsr identity_between(Context& context, const Partition& rows, const Partition& columns);

// The same numbers, of which this rank gets `local_size`.
template <class T>
Array<T> dealt_anew(Context& context, const Array<T>& numbers, Count local_size) {
  const Partition from(context.ranks(), numbers.size()), to(context.ranks(), local_size);
  if (from == to) return numbers;
  const JoinedCsr identity = identity_between(context, to, from);
  return pick(context, Halo(context, from, identity.column_map).with_ghosts(context, numbers), identity.local.columns);
}

// A square matrix plus a diagonal one. Every row of the sum has a diagonal entry.
JoinedCsr plus_diagonal(Context& context, const JoinedCsr& matrix, const Array<double>& diagonal);

}  // namespace cairn
