// ELLPACK. The rows are cut into slices of `leading_dimension` rows, and each slice is a column-major array as wide as
// its longest row. The plain form has one slice. Entry k of row i lies in the slot
//
//   slice_offsets[i / leading_dimension] + k leading_dimension + i % leading_dimension
#pragma once

#include "sparse/ell/complex.hpp"
#include "sparse/rows/listing.hpp"
#include "sparse/rows/product.hpp"
#include "sparse/triplets.hpp"

namespace cairn {

struct EllLayout {
  using Widths = Lanes<1>;
  const Index* slice_offsets;
  const Index* counts;
  Index leading_dimension;

  CAIRN_KERNEL Run run(Index row) const {
    const Index slice = row / leading_dimension;
    return {slice_offsets[slice] + (row - slice * leading_dimension), counts[row], leading_dimension};
  }
};

enum class EllForm { plain, sliced };

struct EllFormat {
  EllForm form = EllForm::plain;
  int multiple = 0;  // of rows, to which the leading dimension is padded; 0 for the warp size
};

// All but the values.
struct EllPattern {
  Index rows = 0, width = 0;  // the numbers of rows and columns
  Index nonzeros = 0, longest_row = 0, leading_dimension = 1;
  Array<Index> slice_offsets;  // with the number of slots at the end
  Array<Index> counts;         // of each row's entries
  Array<Index> diagonals;      // which of its entries, or -1
  Array<Index> columns;        // by slot; -1 in the padding, whose values are 0

  EllLayout layout() const { return {slice_offsets, counts, leading_dimension}; }
};

// Value is float, double, or a Complex of either. All arrays lie in the back end's memory.
template <class Value>
class Ell {
 public:
  using Number = Value;

  // Duplicates add up in the order given. Throws too_large where the plain form would be mostly padding.
  Ell(Context& context, Index rows, Index columns, const TripletIndices& indices, const Value* values,
      EllFormat format);

  const EllPattern& pattern() const { return pattern_; }
  const Array<Value>& values() const { return values_; }

  // y = alpha A x + beta y. If beta is 0, y is not read.
  void apply(Context& context, Value alpha, const Value* x, Value beta, Value* y) const;
  void list(Context& context, const Listing<GlobalIndex, Value>& to) const;

 private:
  RowsView<EllLayout, Value> view() const { return {pattern_.layout(), pattern_.columns, values_}; }

  EllPattern pattern_;
  Array<Value> values_;
  RowProduct product_;
};

}  // namespace cairn
