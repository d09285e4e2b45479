// y = alpha A x + beta y, in time proportional to the rows and entries, however unevenly the entries are spread.
#pragma once

#include "device/scan.hpp"
#include "sparse/rows/product_kernels.hpp"

namespace cairn {

// Serves while the rows keep their lengths.
class RowProduct {
 public:
  RowProduct() = default;

  // No row has more than `longest` entries, and a group of `shape` takes each.
  template <class Layout>
  RowProduct(Context& context, const Layout& layout, Index rows, Index nonzeros, Index longest, Shape shape)
      : rows_(rows), shape_(shape), long_above_(shape.lanes * larger(64, nonzeros / busy_lanes)) {
    if (longest <= long_above_) return;
    const Array<Index> pieces(context, rows + 1);
    pieces_ = reduce(context, rows, CountRowPieces<Layout>{layout, long_above_, pieces});
    if (pieces_ == 0) return;
    scan_to_last(context, pieces);
    pieces_before_ = pieces;
    piece_sums_ = Array<unsigned char>(context, pieces_ * widest_number);
  }

  // Only launches. If beta is 0, y is not read.
  template <class Layout, class Value, class Number>
  void apply(Context& context, const RowsView<Layout, Value>& a, Number alpha, const Number* x, Number beta,
             Number* y) const {
    static_assert(sizeof(Number) <= widest_number);
    auto* const sums = reinterpret_cast<Number*>(piece_sums_.data());
    launch(context, pieces_, MultiplyPieces<Layout, Value, Number>{a, rows_, pieces_before_, x, sums}, {32});
    launch(context, rows_,
           MultiplyRuns<Layout, Value, Number>{a, {long_above_, pieces_before_}, sums, alpha, x, beta, y}, shape_);
  }

 private:
  // So many lanes keep a GPU's memory busy. A row is long if its lanes have more to do than their share of that.
  static constexpr Index busy_lanes = 1 << 15;
  static constexpr Count widest_number = 16;

  Index rows_ = 0;
  Shape shape_;
  Index long_above_ = 0, pieces_ = 0;
  Array<Index> pieces_before_;
  Array<unsigned char> piece_sums_;
};

}  // namespace cairn
