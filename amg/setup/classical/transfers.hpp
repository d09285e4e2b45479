// Coarse points and their interpolation, with R = P^T.
#pragma once

#include "amg/setup/classical/coarsening.hpp"
#include "amg/setup/transfers.hpp"

namespace cairn {

class ClassicalTransfers : public TransferMethod {
 public:
  explicit ClassicalTransfers(const TransferRequest& request);

  void follow(const Gathering& gathering) override;

 private:
  Transfers interpolation(int level, const Grid& grid) override;
  CoarseningSettings coarsening_settings(int level) const;

  std::optional<Array<Index>> components_;  // where each is coarsened apart from the others
};

}  // namespace cairn
