// P^T A P, where P has full blocks and A any pattern.
#pragma once

#include <optional>

#include "parcsr/products/operations.hpp"
#include "sparse/block_csr.hpp"

namespace cairn {

class BlockGalerkin {
 public:
  // `shape` is that of P's blocks. A P is held in up to five parts, of at least `least_part` entries. Every A is
  // `symmetric`, if that says so.
  BlockGalerkin(BlockShape shape, bool symmetric, Count least_part = 1 << 22)
      : shape_(shape), symmetric_(symmetric), least_part_(least_part) {}

  // Collective. P is the same in each call, and is treated as by galerkin_by_shares(). On one rank, an A with the very
  // columns of the one before takes no symbolic work.
  JoinedCsr multiply(Context& context, const TransposedShare& share, const JoinedCsr& a, JoinedCsr& p);

 private:
  // It holds no values.
  struct Plan {
    Array<Index>::Identity columns_of_a;
    Csr r, a, p, ap, rap;  // outlines
    Array<Index> columns_of_rap;
  };

  Plan plan_for(Context& context, const Csr& r, const Csr& a, const Csr& p, Csr outline_of_a) const;
  Csr local_product(Context& context, const Csr& r, const Csr& a, const Csr& p);

  BlockShape shape_;
  bool symmetric_;
  Count least_part_;
  std::optional<Plan> plan_;
};

}  // namespace cairn
