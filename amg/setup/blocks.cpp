#include "amg/setup/blocks.hpp"

#include "amg/setup/nodes.hpp"
#include "parcsr/ghost_rows.hpp"
#include "parcsr/operations.hpp"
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

// Rows that P leaves empty are never restricted, and may be very long.
Csr outline_of_restricted_rows(Context& context, const Csr& a, const Csr& p, int node_size) {
  const Array<double> weights(context, p.rows);
  launch(context, p.rows, WeighUsedRows{p.view(), weights});
  return node_graph(context, a, node_size, weights);
}

FullBlocks multiply_blocks(Context& context, const Csr& left, const Csr& left_outline, int height, const Csr& right,
                           const Csr& right_outline, BlockShape right_shape) {
  FullBlocks product(context, multiply(context, left_outline, right_outline), {height, right_shape.width});
  launch(context, product.tiles(),
         MultiplyBlocks{left.view(), right_shape.height, right_outline.view(), right.view(), product.layout()});
  return product;
}

Csr local_product(Context& context, const Csr& r, const Csr& a, const Csr& p, BlockShape shape) {
  const auto [fine, coarse] = shape;
  const FullBlocks ap = multiply_blocks(context, a, outline_of_restricted_rows(context, a, p, fine), fine, p,
                                        outline_of(context, p, shape), shape);
  FullBlocks rap =
      multiply_blocks(context, r, outline_of(context, r, {coarse, fine}), coarse, ap.matrix, ap.outline, shape);
  rap.name_columns(context);
  return rap.matrix;
}

}  // namespace

FullBlocks::FullBlocks(Context& context, const Csr& pattern, BlockShape block)
    : outline(compacted(context, pattern)), shape(block) {
  matrix.rows = checked_index(Count{outline.rows} * shape.height, "rows");
  matrix.width = checked_index(Count{outline.width} * shape.width, "columns");
  matrix.nonzeros = checked_index(Count{outline.nonzeros} * shape.size(), "entries of a product");
  matrix.starts = Array<Index>(context, matrix.rows + 1);
  matrix.ends = matrix.starts.slice(1, matrix.rows);
  matrix.values = Array<double>(context, matrix.nonzeros);
  launch(context, matrix.rows + 1, PlaceRows{layout(), matrix.starts});
}

void FullBlocks::name_columns(Context& context) {
  matrix.columns = Array<Index>(context, matrix.nonzeros);
  launch(context, matrix.rows, NameColumns{layout(), matrix.view()}, lanes_for(matrix.mean_length(), 4));
}

JoinedCsr block_transpose(Context& context, const JoinedCsr& p, BlockShape shape) {
  FullBlocks r(context, transpose(context, outline_of(context, p.local, shape)), {shape.width, shape.height});
  launch(context, r.outline.rows, TransposeBlocks{p.local.view(), r.layout()}, lanes_for(r.matrix.mean_length(), 2));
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
