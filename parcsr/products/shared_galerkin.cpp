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

// `shares` has a row for each owned item of the halo and then for each ghost. It is used up.
JoinedCsr summed_by_owners(Context& context, JoinedCsr shares, const Halo& halo) {
  if (halo.is_idle()) return shares;
  const ArrivedRows arrived = send_rows(context, halo.route().reversed(), {shares.local.view(), nullptr, halo.owned()},
                                        shares.columns, shares.column_map);
  renumber_ghosts(context, shares.columns, shares.column_map, arrived.column_map, shares.local);
  const Csr arrivals = places_in_route(context, halo);
  const RowPlan plan{halo.owned(), shares.local.width, 0, lanes_for(shares.local.mean_length(), 2).lanes, {}, {}};
  const SumOfShares formula{shares.local.view(), arrived.rows.view(), arrivals.view()};
  return {shares.rows, shares.columns, build_rows(context, plan, formula), arrived.column_map};
}

}  // namespace

JoinedCsr galerkin_by_shares(Context& context, const TransposedShare& share, const JoinedCsr& a, const Halo& halo,
                             JoinedCsr& p, Provider provider, const Array<double>& a_magnitudes) {
  const JoinedCsr right = with_ghost_rows(context, p, halo);
  if (halo.ghosts() > 0) p.local = first_rows(right.local, p.local.rows, p.local.nonzeros);
  const Csr shares = galerkin_product(context, share.rows, a.local, right.local, provider, a_magnitudes);
  renumber_ghosts(context, p.columns, right.column_map, p.column_map, p.local);
  JoinedCsr product = summed_by_owners(context, {p.columns, p.columns, shares, right.column_map}, share.halo);
  drop_unused_ghosts(context, product);
  return product;
}

}  // namespace cairn
