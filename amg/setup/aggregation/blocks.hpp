// Matrices of full blocks, as smoothed aggregation makes them.
#pragma once

#include "amg/setup/aggregation/blocks_kernels.hpp"
#include "device/launch.hpp"
#include "parcsr/products/operations.hpp"
#include "sparse/block_csr.hpp"

namespace cairn {

// For a matrix whose blocks are known to be full. The value of each block is its place in its row.
Csr outline_of_full(Context& context, const Csr& matrix, BlockShape shape);

// A compact matrix with a full block for each entry of its outline, whose columns it shares.
struct FullBlocks {
  Csr outline;
  BlockShape shape;
  Csr matrix;

  // The values are undefined.
  static FullBlocks with_outline(Context& context, const Csr& pattern, BlockShape shape);
  // Any matrix of whole nodes. Unless its blocks are full, a copy is filled up with zeros.
  static FullBlocks filled(Context& context, const Csr& matrix, BlockShape shape);
  // The same, given the outline of a matrix with its pattern.
  static FullBlocks filled(Context& context, const Csr& matrix, BlockShape shape, const Csr& outline);

  BlockLayout layout() const { return {outline.view(), outline.rows, shape.height, shape.width, matrix.values}; }
};

// Launches Kernel<whole>{operands...} for each tile of the `blocks` that `result` holds. Several lanes share one if
// there are too few to fill the device.
template <template <bool> class Kernel, class... Operands>
void fill_tiles(Context& context, const BlockLayout& result, Index blocks, const Operands&... operands) {
  const Index tiles = blocks * result.tiles_per_block();
  const Index room = context.limits().resident_threads / larger(tiles, 1);
  const Shape lanes{room >= 32 ? 32 : (room >= 4 ? 4 : 1)};
  if (result.height % Tile::most_rows == 0 && result.width == TileSums<true>::most_columns) {
    return launch(context, tiles, Kernel<true>{operands...}, lanes);
  }
  launch(context, tiles, Kernel<false>{operands...}, lanes);
}

// Collective. P has full blocks of `shape`, so only its outline needs sorting. The result is in_blocks() if P is.
Transposition block_transpose(Context& context, const JoinedCsr& p, BlockShape shape);

}  // namespace cairn
