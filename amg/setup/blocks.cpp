#include "amg/setup/blocks.hpp"

#include "amg/setup/nodes.hpp"
#include "amg/setup/pattern.hpp"
#include "parcsr/ghost_rows.hpp"
#include "parcsr/operations.hpp"
#include "sparse/block_csr_kernels.hpp"
#include "sparse/product.hpp"
#include "sparse/transpose.hpp"

namespace cairn {
namespace {

Csr outline_of(Context& context, const Csr& matrix, BlockShape shape) {
  const Index nodes = matrix.rows / shape.height;
  const Array<Index> lengths(context, nodes + 1);
  launch(context, nodes, MeasureOutline{matrix.view(), shape.height, shape.width, lengths});
  Csr outline = Csr::with_lengths(context, matrix.width / shape.width, lengths);
  launch(context, nodes, TraceOutline{matrix.view(), shape.height, shape.width, outline.view()},
         lanes_for(outline.mean_length(), 8));
  return outline;
}

Csr outline_of_ragged(Context& context, const Csr& matrix, BlockShape shape) {
  const Index nodes = matrix.rows / shape.height;
  const Array<Index> lengths(context, nodes + 1);
  FindBlocks find{matrix.view(), shape, matrix.width / shape.width, Diagonal::if_present, lengths, nullptr};
  launch(context, nodes, find);
  Csr outline = Csr::with_lengths(context, find.width, lengths);
  find.columns = outline.columns;
  if (outline.nonzeros > 0) launch(context, nodes, find);
  set_to_ones(context, outline);
  return outline;
}

// Only the rows that have entries in `left_outline` are made.
FullBlocks multiply_blocks(Context& context, const FullBlocks& left, const Csr& left_outline, const FullBlocks& right) {
  FullBlocks product = FullBlocks::with_outline(context, multiply(context, left_outline, right.outline),
                                                {left.shape.height, right.shape.width});
  product.fill_tiles<MultiplyBlocks>(context, left.layout(), right.layout(), product.layout());
  return product;
}

// Rows that P leaves empty are never restricted, and may be very long.
FullBlocks restricted_rows_of_product(Context& context, const FullBlocks& a, const FullBlocks& p) {
  Csr restricted = a.outline;
  restricted.starts = restricted.starts.slice(0, restricted.rows);
  restricted.ends = Array<Index>(context, restricted.rows);
  launch(context, restricted.rows, EndUnrestrictedRows{a.outline.view(), p.outline.view(), restricted.ends});
  return multiply_blocks(context, a, restricted, p);
}

Csr local_product(Context& context, const Csr& r, const Csr& a, const Csr& p, BlockShape shape) {
  const auto [fine, coarse] = shape;
  const FullBlocks left = FullBlocks::over(context, r, {coarse, fine});
  FullBlocks product = multiply_blocks(context, left, left.outline,
                                       restricted_rows_of_product(context, FullBlocks::filled(context, a, {fine, fine}),
                                                                  FullBlocks::over(context, p, shape)));
  product.name_columns(context);
  return product.matrix;
}

}  // namespace

FullBlocks FullBlocks::with_outline(Context& context, const Csr& pattern, BlockShape shape) {
  FullBlocks blocks{compacted(context, pattern), shape, {}};
  const Csr& outline = blocks.outline;
  Csr& matrix = blocks.matrix;
  matrix.rows = checked_index(Count{outline.rows} * shape.height, "rows");
  matrix.width = checked_index(Count{outline.width} * shape.width, "columns");
  matrix.nonzeros = checked_index(Count{outline.nonzeros} * shape.size(), "entries of a product");
  matrix.starts = Array<Index>(context, matrix.rows + 1);
  matrix.ends = matrix.starts.slice(1, matrix.rows);
  matrix.values = Array<double>(context, matrix.nonzeros);
  launch(context, matrix.rows + 1, PlaceRows{blocks.layout(), matrix.starts});
  return blocks;
}

FullBlocks FullBlocks::over(Context& context, const Csr& matrix, BlockShape shape) {
  return {outline_of(context, matrix, shape), shape, compacted(context, matrix)};
}

FullBlocks FullBlocks::filled(Context& context, const Csr& matrix, BlockShape shape) {
  const Shape lanes = lanes_for(matrix.mean_length(), 4 * shape.width);
  if (reduce(context, matrix.rows, CountRaggedBlocks{matrix.view(), shape.height, shape.width}, lanes) == 0) {
    return over(context, matrix, shape);
  }
  FullBlocks blocks = with_outline(context, outline_of_ragged(context, matrix, shape), shape);
  set_zero(context, blocks.matrix.values);
  launch(context, matrix.rows, SpreadIntoBlocks{matrix.view(), blocks.layout()}, lanes);
  return blocks;
}

void FullBlocks::name_columns(Context& context) {
  matrix.columns = Array<Index>(context, matrix.nonzeros);
  launch(context, matrix.rows, NameColumns{layout(), matrix.view()}, lanes_for(matrix.mean_length(), 4));
}

JoinedCsr block_transpose(Context& context, const JoinedCsr& p, BlockShape shape) {
  FullBlocks r = FullBlocks::with_outline(context, transpose(context, outline_of(context, p.local, shape)),
                                          {shape.width, shape.height});
  const Shape lanes = r.matrix.mean_length() > 256 ? Shape{256} : lanes_for(r.matrix.mean_length(), 2);
  launch(context, r.outline.rows, TransposeBlocks{p.local.view(), r.layout()}, lanes);
  r.name_columns(context);
  return finish_transpose(context, p, r.matrix);
}

JoinedCsr block_galerkin_product(Context& context, const JoinedCsr& r, const JoinedCsr& a, const JoinedCsr& p,
                                 BlockShape shape) {
  const JoinedCsr middle =
      with_whole_nodes(context, with_ghost_rows(context, a, Halo(context, r.columns, r.column_map)), shape.height);
  const JoinedCsr right = with_ghost_rows(context, p, Halo(context, middle.columns, middle.column_map));
  JoinedCsr product{r.rows, p.columns, {}, right.column_map};
  context.ranks().together([&] { product.local = local_product(context, r.local, middle.local, right.local, shape); });
  drop_unused_ghosts(context, product);
  return product;
}

}  // namespace cairn
