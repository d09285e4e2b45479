// Products with matrices of full blocks, as smoothed aggregation makes them.
#pragma once

#include "amg/setup/blocks_kernels.hpp"
#include "parcsr/par_csr.hpp"
#include "sparse/block_csr.hpp"

namespace cairn {

// A compact matrix with a full block for each entry of its outline. The values start out undefined.
struct FullBlocks {
  Csr outline;
  BlockShape shape;
  Csr matrix;  // it has no columns until name_columns()

  FullBlocks(Context& context, const Csr& pattern, BlockShape block);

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
