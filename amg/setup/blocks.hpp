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
  Index strips() const { return outline.nonzeros * shape.height; }
  StripLayout layout() const { return {outline.view(), outline.rows, shape.height, shape.width}; }
};

// Collective. R A P, where P has full blocks of `shape`, R the transposed pattern, and A any.
JoinedCsr block_galerkin_product(Context& context, const JoinedCsr& r, const JoinedCsr& a, const JoinedCsr& p,
                                 BlockShape shape);

}  // namespace cairn
