// y = A^-1 x for a symmetric A, by a sparse LDL^T factorisation. Each rank that owns rows gathers the whole matrix and
// factors it on the host; an apply gathers x and runs on the device. Every call is collective.
#pragma once

#include <optional>

#include "parcsr/exchange/route.hpp"
#include "parcsr/operators/operator.hpp"
#include "parcsr/par_csr.hpp"
#include "sparse/ldlt/inverse.hpp"

namespace cairn {

class LdltOperator final : public Operator {
 public:
  // `free` has a flag for each of this rank's rows, or is empty if all are free. The operator inverts the part of A
  // that the free rows and columns share, and is zero elsewhere.
  LdltOperator(Context& context, const JoinedCsr& a, ldlt::Flaws flaws = ldlt::Flaws::refuse,
               std::vector<unsigned char> free = {});

  // `a` has the same rows. If it has the same pattern too, the order is kept and a recorded apply stays valid.
  // An error in its values leaves the operator as it was.
  void refactor(const JoinedCsr& a);

  // In both, x and y may overlap.
  void apply(const double* x, double* y) override { update(x, y, {}); }
  void update(const double* x, double* y, ldlt::Update how);

  // These are empty or 0 on a rank without rows. A has as many negative eigenvalues as pivots.
  Count negative_pivots() const { return negative_pivots_; }
  const ldlt::Structure& structure() const { return structure_; }
  std::size_t bytes() const { return inverse_ ? inverse_->bytes() + whole_x_.bytes() : 0; }

 private:
  void factor(ldlt::Matrix whole);

  Partition partition_;
  Route route_;  // of x
  ldlt::Flaws flaws_;
  std::vector<unsigned char> free_;  // of all rows
  ldlt::Pattern pattern_;
  ldlt::Structure structure_;
  std::optional<ldlt::Inverse> inverse_;
  Count negative_pivots_ = 0;
  Array<double> whole_x_;
};

}  // namespace cairn
