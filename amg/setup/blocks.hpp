// Products with matrices of full blocks, as smoothed aggregation makes them.
#pragma once

#include "amg/setup/blocks_kernels.hpp"
#include "parcsr/par_csr.hpp"
#include "sparse/block_csr.hpp"

namespace cairn {

// A compact matrix with a full block for each entry of its outline.
struct FullBlocks {
  Csr outline;
  BlockShape shape;
  Csr matrix;

  // The values are undefined, and there are no columns until name_columns().
  static FullBlocks with_outline(Context& context, const Csr& pattern, BlockShape shape);
  // Shares the entries of a matrix whose blocks are known to be full.
  static FullBlocks over(Context& context, const Csr& matrix, BlockShape shape);
  // Any matrix of whole nodes. Unless its blocks are full, a copy is filled up with zeros, and has no columns.
  static FullBlocks filled(Context& context, const Csr& matrix, BlockShape shape);

  void name_columns(Context& context);
  BlockLayout layout() const { return {outline.view(), outline.rows, shape.height, shape.width, matrix.values}; }
  Index tiles() const { return outline.nonzeros * layout().tiles_per_block(); }
};

// Collective. P has full blocks of `shape`, so only its outline needs sorting.
JoinedCsr block_transpose(Context& context, const JoinedCsr& p, BlockShape shape);

// Collective. R A P, where P has full blocks of `shape`, R the transposed pattern, and A any.
JoinedCsr block_galerkin_product(Context& context, const JoinedCsr& r, const JoinedCsr& a, const JoinedCsr& p,
                                 BlockShape shape);

}  // namespace cairn
