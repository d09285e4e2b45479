#include "parcsr/products/shared_galerkin.hpp"

#include "parcsr/exchange/ghost_rows.hpp"
#include "parcsr/products/shared_galerkin_kernels.hpp"
#include "sparse/product/product.hpp"
#include "sparse/product/row_builder.hpp"
#include "sparse/transpose.hpp"

namespace cairn {
namespace {

// For each owned item of a halo, the places at which the route sends it.
Csr places_in_route(Context& context, const Halo& halo) {
  const Index places = halo.route().outgoing();
  Csr items = Csr::with_offsets(context, halo.owned(), places, Array<Index>(context, places + 1));
  items.columns = halo.sent();
  set_zero(context, items.values);
  launch(context, places + 1, NumberPlaces{items.starts});
  return transpose(context, items);
}

// The first `used` items and then `more`, in the same array if there is room.
template <class T>
Array<T> appended(Context& context, const Array<T>& array, Index used, const Array<T>& more) {
  const Index size = checked_index(used + more.size(), "entries of a product");
  const Array<T> both = size <= array.size() ? array : Array<T>(context, size);
  if (both.data() != array.data()) copy(context, array.data(), used, both.data());
  copy(context, more.data(), more.size(), both.data() + used);
  return both;
}

// Only the rows for which shares have arrived are built anew. They go behind the `used` entries of the arrays.
void add_shares(Context& context, Csr& own, Index used, const Csr& arrived, const Halo& halo) {
  if (arrived.rows == 0) return;
  const Csr places = places_in_route(context, halo);
  const Arrivals arrivals{halo.sent(), places.view()};
  const Array<Index> counted(context, 1);
  reduce_into(context, arrived.rows, CountOwnEntries{arrivals, own.view()}, counted.data());
  const Readout<Index> replaced(context, counted);
  const RowPlan plan{arrived.rows, own.width, 0, lanes_for(own.mean_length(), 2).lanes, {}, {}};
  const Csr sums = build_rows(context, plan, SumOfShares{arrivals, own.view(), arrived.view()});

  own.columns = appended(context, own.columns, used, sums.columns.slice(0, sums.nonzeros));
  own.values = appended(context, own.values, used, sums.values.slice(0, sums.nonzeros));
  own.ends = clone(context, own.ends);  // those of a compact matrix are its starts too
  launch(context, arrived.rows, PointToSums{arrivals, sums.view(), used, own.view()});
  own.nonzeros += sums.nonzeros - replaced.get(context).front();
}

// `shares` has a row for each owned item of the halo and then for each ghost. It is used up.
JoinedCsr summed_by_owners(Context& context, JoinedCsr shares, const Halo& halo) {
  if (halo.is_idle()) {
    drop_unused_ghosts(context, shares);
    return shares;
  }
  Csr& local = shares.local;
  const ArrivedRows arrived = send_rows(context, halo.route().reversed(), {local.view(), nullptr, halo.owned()},
                                        local.mean_length(), shares.columns, shares.column_map);
  const Index used = local.nonzeros, rows = halo.owned();
  local.rows = rows;
  local.nonzeros -= arrived.entries_sent;
  local.starts = local.starts.slice(0, rows);
  local.ends = local.ends.slice(0, rows);
  renumber_ghosts(context, shares.columns, shares.column_map, arrived.column_map, local);
  shares.column_map = arrived.column_map;
  sort_rows(context, arrived.rows);
  const UsedGhosts ghosts(context, shares, arrived.rows);
  add_shares(context, local, used, arrived.rows, halo);
  drop_unused_ghosts(context, shares, ghosts);
  return shares;
}

}  // namespace

JoinedCsr galerkin_by_shares(Context& context, const TransposedShare& share, const Halo& halo, JoinedCsr& p,
                             const ShareOfProduct& multiply) {
  const JoinedCsr right = with_ghost_rows(context, p, halo);
  if (halo.ghosts() > 0) p.local = first_rows(right.local, p.local.rows, p.local.nonzeros);
  JoinedCsr shares{p.columns, p.columns, multiply(right.local, share.halo.route().outgoing()), right.column_map};
  renumber_ghosts(context, p.columns, right.column_map, p.column_map, p.local);
  return summed_by_owners(context, std::move(shares), share.halo);
}

JoinedCsr galerkin_by_shares(Context& context, const TransposedShare& share, const JoinedCsr& a, const Halo& halo,
                             JoinedCsr& p, Provider provider, const Array<double>& a_magnitudes) {
  return galerkin_by_shares(context, share, halo, p, [&](const Csr& right, Index spare_rows) {
    return galerkin_product(context, share.rows, a.local, right, provider, a_magnitudes, spare_rows);
  });
}

}  // namespace cairn
