#include "sparse/product/block_product.hpp"

#include "device/launch.hpp"
#include "sparse/product/block_product_kernels.hpp"

namespace cairn {

void multiply(Context& context, const BlockCsr& a, const double* x, double* y, double alpha, double beta) {
  launch(context, a.rows * a.shape.height, MultiplyBlockRows{a.view(), x, {alpha, beta, y}},
         lanes_for(a.mean_length(), 8));
}

BlockColumns::BlockColumns(Context& context, const BlockCsr& pattern)
    : offsets_(context, pattern.width + 1), entries_(context, pattern.blocks()), rows_(context, pattern.blocks()) {
  const Array<std::uint64_t> columns(context, pattern.blocks());
  launch(context, pattern.rows, ListBlocks{pattern.view(), columns, entries_, rows_});
  if (!columns.empty()) context.runtime().sort(context, columns, entries_, pattern.blocks(), 31);
  launch(context, pattern.width + 1, FindColumnStarts{columns, pattern.blocks(), offsets_});
}

void BlockColumns::multiply_transposed(Context& context, const BlockCsr& a, const double* x, double* y, double alpha,
                                       double beta) const {
  launch(context, a.width * a.shape.width,
         MultiplyTransposedBlocks{a.view(), offsets_, entries_, rows_, x, {alpha, beta, y}},
         lanes_for(a.blocks() / larger<double>(1, a.width), 4));
}

}  // namespace cairn
