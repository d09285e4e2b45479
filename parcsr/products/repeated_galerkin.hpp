// R A P for one R and P and ever new values of A. While A keeps its pattern, only the first product does symbolic work.
#pragma once

#include <optional>

#include "parcsr/exchange/halo.hpp"
#include "parcsr/par_csr.hpp"
#include "sparse/product/product_plan.hpp"

namespace cairn {

// Every call is collective.
class RepeatedGalerkin {
 public:
  RepeatedGalerkin(Context& context, const JoinedCsr& r, const JoinedCsr& p);

  JoinedCsr multiply(Context& context, const JoinedCsr& a);

 private:
  void plan_for(Context& context, const JoinedCsr& middle);

  JoinedCsr r_, p_;
  Halo halo_of_r_;
  std::optional<GalerkinPlan> plan_;
  Array<GlobalIndex> ghosts_of_middle_;
  JoinedCsr product_;  // without values
};

}  // namespace cairn
