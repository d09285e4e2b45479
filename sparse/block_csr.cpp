#include "sparse/block_csr.hpp"

#include "device/launch.hpp"
#include "sparse/block_csr_kernels.hpp"

namespace cairn {

BlockCsr to_blocks(Context& context, const Csr& matrix, BlockShape shape, Index width, Diagonal diagonal) {
  const Index rows = matrix.rows / shape.height;
  checked_index(Count{matrix.nonzeros} + (diagonal == Diagonal::always ? rows : 0), "matrix entries");
  const Array<Index> offsets(context, rows + 1);
  launch(context, rows, FindBlocks{matrix.view(), shape, width, diagonal, offsets, nullptr}, {shape.height});
  BlockCsr blocks = BlockCsr::with_lengths(context, width, shape, offsets);
  if (blocks.blocks() == 0) return blocks;
  launch(context, rows, FindBlocks{matrix.view(), shape, width, diagonal, offsets, blocks.columns}, {shape.height});
  set_zero(context, blocks.values);
  launch(context, matrix.rows, FillBlocks{matrix.view(), width, blocks.view()}, lanes_for(matrix.mean_length(), 2));
  return blocks;
}

}  // namespace cairn
