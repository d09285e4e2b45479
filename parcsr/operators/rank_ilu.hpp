// Block ILU(0) of each rank's own part of a distributed matrix, in blocks of unknowns_per_node. Entries between ranks
// are left out, so only the constructor communicates.
#pragma once

#include <optional>

#include "options/options.hpp"
#include "parcsr/operators/operator.hpp"
#include "parcsr/par_csr.hpp"
#include "sparse/ilu/ilu.hpp"

namespace cairn {

class RankIlu final : public Operator {
 public:
  RankIlu(Context& context, const ParCsr& a, const Options& options);

  void apply(const double* r, double* z) override;
  // z += M^-1 r.
  void add(const double* r, double* z);

 private:
  Phase phase() const;

  std::optional<Ilu<double>> factors_;
};

}  // namespace cairn
