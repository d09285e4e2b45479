// Solves with the dense inverse of a matrix that lies on this rank alone.
#pragma once

#include "sparse/csr.hpp"

namespace cairn {

class DenseSolver {
 public:
  // Past 1,024 rows one thread block inverts the matrix, in a time that grows with their cube.
  static constexpr Index most_rows = 2000;

  // Solves with scale * a.
  DenseSolver(Context& context, const Csr& a, double scale);

  // An Item is a number, or a Batch of them.
  template <class Item>
  void solve(Context& context, const Item* b, Item* x) const;

  std::size_t bytes() const { return inverse_.bytes(); }

 private:
  Index size_;
  Array<double> inverse_;
};

}  // namespace cairn
