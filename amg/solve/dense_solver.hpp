// Solves the coarsest level directly. Each rank that owns rows gathers and inverts the whole matrix, and keeps its own
// rows of the inverse. Every call is collective.
#pragma once

#include "parcsr/par_csr.hpp"
#include "parcsr/route.hpp"

namespace cairn {

class DenseSolver {
 public:
  // One thread block inverts the matrix, in a time that grows with the cube of this.
  static constexpr Index most_rows = 2000;

  // Solves with scale * a.
  DenseSolver(Context& context, const JoinedCsr& a, double scale);

  // An Item is a number, or a Batch of them.
  template <class Item>
  void solve(Context& context, const Item* b, Item* x) const;

  std::size_t bytes() const { return inverse_.bytes(); }

 private:
  // Gives each rank that owns rows all rows of an array with `width` columns.
  template <class T>
  const T* gather(Context& context, const T* own, Index width, T* whole) const;

  Partition rows_;
  std::vector<Segment> owners_;
  Index size_;
  Array<double> inverse_, whole_b_;
};

}  // namespace cairn
