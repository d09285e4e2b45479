#include "parcsr/products/repeated_galerkin.hpp"

#include "parcsr/exchange/ghost_rows.hpp"

namespace cairn {

RepeatedGalerkin::RepeatedGalerkin(Context& context, const JoinedCsr& r, const JoinedCsr& p)
    : r_(r), p_(p), halo_of_r_(context, r.columns, r.column_map) {
  r_.local = unpacked(context, r.local);
  p_.local = unpacked(context, p.local);
}

JoinedCsr RepeatedGalerkin::multiply(Context& context, const JoinedCsr& a) {
  const JoinedCsr middle = with_ghost_rows(context, a, halo_of_r_);
  const bool fits = plan_ && plan_->fits(context, middle.local) &&
                    download(context, middle.column_map) == download(context, ghosts_of_middle_);
  if (context.ranks().any(!fits)) plan_for(context, middle);
  JoinedCsr product = product_;
  context.ranks().together([&] { product.local.values = plan_->multiply(context, middle.local).values; });
  return product;
}

void RepeatedGalerkin::plan_for(Context& context, const JoinedCsr& middle) {
  plan_.reset();
  const JoinedCsr right = with_ghost_rows(context, p_, Halo(context, middle.columns, middle.column_map));
  context.ranks().together([&] { plan_.emplace(context, r_.local, middle.local, right.local); });
  ghosts_of_middle_ = middle.column_map;
  product_ = {r_.rows, right.columns, plan_->pattern(), right.column_map};
  drop_unused_ghosts(context, product_);  // renumbers the columns in their order, so the places hold
}

}  // namespace cairn
