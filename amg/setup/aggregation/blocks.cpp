#include "amg/setup/aggregation/blocks.hpp"

#include "amg/setup/pattern.hpp"
#include "sparse/block_csr_kernels.hpp"
#include "sparse/transpose.hpp"

namespace cairn {
namespace {

Shape strip_lanes(const Csr& matrix, BlockShape shape) { return lanes_for(matrix.mean_length(), 4 * shape.width); }

Csr outline_of_ragged(Context& context, const Csr& matrix, BlockShape shape) {
  const Index nodes = matrix.rows / shape.height;
  const Array<Index> lengths(context, nodes + 1);
  FindBlocks find{matrix.view(), shape, matrix.width / shape.width, Diagonal::if_present, lengths, nullptr};
  launch(context, nodes, find, {shape.height});
  Csr outline = Csr::with_lengths(context, find.width, lengths);
  find.columns = outline.columns;
  if (outline.nonzeros > 0) launch(context, nodes, find, {shape.height});
  set_to_ones(context, outline);
  return outline;
}

}  // namespace

Csr outline_of_full(Context& context, const Csr& matrix, BlockShape shape) {
  const Index nodes = matrix.rows / shape.height;
  const Array<Index> lengths(context, nodes + 1);
  launch(context, nodes, MeasureOutline{BlockRows(matrix), shape.height, shape.width, lengths});
  Csr outline = Csr::with_lengths(context, matrix.width / shape.width, lengths);
  launch(context, nodes, TraceOutline{BlockRows(matrix), shape.height, shape.width, outline.view()},
         lanes_for(outline.mean_length(), 8));
  return outline;
}

FullBlocks FullBlocks::with_outline(Context& context, const Csr& pattern, BlockShape shape) {
  FullBlocks blocks{compacted(context, pattern), shape, {}};
  const Csr& outline = blocks.outline;
  Csr& matrix = blocks.matrix;
  matrix.rows = checked_index(Count{outline.rows} * shape.height, "rows");
  matrix.width = checked_index(Count{outline.width} * shape.width, "columns");
  matrix.nonzeros = checked_index(Count{outline.nonzeros} * shape.size(), "entries of a product");
  matrix.starts = Array<Index>(context, matrix.rows + 1);
  matrix.ends = matrix.starts.slice(1, matrix.rows);
  matrix.columns = outline.columns;
  matrix.blocks = shape;
  matrix.values = Array<double>(context, matrix.nonzeros);
  launch(context, matrix.rows + 1, PlaceRows{blocks.layout(), matrix.starts});
  return blocks;
}

FullBlocks FullBlocks::filled(Context& context, const Csr& matrix, BlockShape shape) {
  const bool full = reduce(context, matrix.rows, CountRaggedBlocks{matrix.view(), shape.height, shape.width},
                           strip_lanes(matrix, shape)) == 0;
  return filled(context, matrix, shape, (full ? outline_of_full : outline_of_ragged)(context, matrix, shape));
}

FullBlocks FullBlocks::filled(Context& context, const Csr& matrix, BlockShape shape, const Csr& outline) {
  if (matrix.nonzeros == Count{outline.nonzeros} * shape.size()) {
    Csr full = compacted(context, matrix);
    full.columns = outline.columns;  // a copy thus gives up its own
    full.blocks = shape;
    return {outline, shape, full};
  }
  FullBlocks blocks = with_outline(context, outline, shape);
  set_zero(context, blocks.matrix.values);
  launch(context, matrix.rows, SpreadIntoBlocks{matrix.view(), blocks.layout()}, strip_lanes(matrix, shape));
  return blocks;
}

Transposition block_transpose(Context& context, const JoinedCsr& p, BlockShape shape) {
  FullBlocks r = FullBlocks::with_outline(context, transpose(context, outline_of_full(context, p.local, shape)),
                                          {shape.width, shape.height});
  const Shape lanes = r.matrix.mean_length() > 256 ? Shape{256} : lanes_for(r.matrix.mean_length(), 2);
  launch(context, r.outline.rows, TransposeBlocks{BlockRows(p.local), r.layout()}, lanes);
  return finish_transpose(context, p, p.local.in_blocks() ? r.matrix : with_own_columns(context, r.matrix));
}

}  // namespace cairn
