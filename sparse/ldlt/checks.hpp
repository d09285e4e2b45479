// What a matrix must satisfy to be factored without pivoting. Each check throws an error that names the row.
#pragma once

#include "sparse/ldlt/factor.hpp"

namespace cairn::ldlt {

// Its arguments are columns of L. `a` and `order` must outlive it.
class Checks {
 public:
  // Checks that the rows and columns in `order` are finite and symmetric. `columns` is the inverse of that list.
  Checks(const Matrix& a, const std::vector<Index>& order, const std::vector<Index>& columns, Flaws flaws);

  // The pivot to use. `terms` is the sum of the magnitudes of what it was added up from.
  double usable_pivot(Index column, double pivot, double terms) const;
  // Eliminating `column` takes a term of this magnitude from the diagonal of `later`.
  void limit_growth(Index column, Index later, double term) const {
    if (!(term <= most_growth_ * magnitudes_[later])) refuse_small_pivot(column);
  }

 private:
  double entry(Index row, Index column) const;
  [[noreturn]] void refuse_small_pivot(Index column) const;

  const Matrix& a_;
  const std::vector<Index>& order_;
  Flaws flaws_;
  double vanishing_, most_growth_;
  std::vector<double> magnitudes_;  // the largest in each row
};

}  // namespace cairn::ldlt
