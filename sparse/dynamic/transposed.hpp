// The entries in order of column, so that A^T x is a product like any other, with no atomics. One stable radix sort by
// column finds that order, in time proportional to the entries however long a column is.
#pragma once

#include "sparse/dynamic/layout.hpp"

namespace cairn {

class TransposedPattern {
 public:
  TransposedPattern(Context& context, LooseLayout layout, const Index* columns, Index rows, Index width,
                    Index nonzeros);

  // The matrix's values in this pattern's order.
  template <class Real>
  Array<Real> gather(Context& context, const Real* values) const;

  template <class Real>
  void apply(Context& context, const Real* gathered, const Real* x, Real* y) const {
    product_.apply(context, LooseRows<Real>{layout(), rows_, gathered}, Real{1}, x, Real{0}, y);
  }

 private:
  LooseLayout layout() const { return {offsets_, offsets_.data() + 1}; }

  Array<Index> offsets_, rows_;
  Array<Index> places_;  // of each entry in the matrix
  RowProduct product_;
};

}  // namespace cairn
