#include "amg/setup/aggregation/block_galerkin.hpp"

#include <algorithm>

#include "amg/setup/aggregation/blocks.hpp"
#include "amg/setup/aggregation/nodes.hpp"
#include "amg/setup/aggregation/square_blocks_kernels.hpp"
#include "parcsr/products/shared_galerkin.hpp"
#include "sparse/product/product.hpp"

namespace cairn {
namespace {

constexpr Count most_parts = 5;

// That of A P. Rows that P leaves empty are never restricted, and may be very long, so they stay empty.
Csr restricted_outline(Context& context, const Csr& a, const Csr& p) {
  Csr restricted = a;
  restricted.starts = a.starts.slice(0, a.rows);
  restricted.ends = Array<Index>(context, a.rows);
  launch(context, a.rows, EndUnrestrictedRows{a.view(), p.view(), restricted.ends});
  return compacted(context, multiply(context, restricted, p));
}

// For the `blocks` that the product holds. If they are few, they go to the kernel that deals their terms to many lanes.
void multiply_blocks(Context& context, const BlockLayout& left, const BlockLayout& right, const BlockLayout& product,
                     Index blocks) {
  using Square = MultiplySquareBlocks;
  const DeviceLimits& limits = context.limits();
  const bool are_square =
      product.height == Square::size && product.width == Square::size && left.width % Square::depth == 0;
  if (!are_square || !limits.has_warps() || Count{blocks} * 16 < limits.resident_threads) {
    return fill_tiles<MultiplyBlocks>(context, product, blocks, left, right, product);
  }
  const Index blocks_of_row = divide_up(blocks, (product.mirrored ? 2 : 1) * product.held.size());
  const int turns = divide_up(blocks_of_row, Square::most_lanes / Square::pairs);
  launch(context, product.held.size() * turns, Square{left, right, product, turns},
         {Square::most_lanes, larger(Square::most_lanes, limits.warp_lanes) * sizeof(Square::Term)});
}

// Each part is the rows of A P for a run of nodes, and adds its terms to the whole of R A P.
void multiply_in_parts(Context& context, const FullBlocks& r, const FullBlocks& a, const FullBlocks& p, const Csr& ap,
                       Count least_part, const BlockLayout& rap, Index blocks_of_rap) {
  const Index entries = checked_index(Count{ap.nonzeros} * p.shape.size(), "entries of a product");
  const Index nodes_each = divide_up<Index>(ap.rows, std::clamp<Count>(entries / least_part, 1, most_parts));
  for (Index first = 0, first_entry = 0; first < ap.rows; first += nodes_each) {
    const Index last = smaller(first + nodes_each, ap.rows);
    const Index blocks = (last < ap.rows ? read_back(context, ap.starts + last) : ap.nonzeros) - first_entry;
    const Array<double> values(context, Count{blocks} * p.shape.size());
    const BlockLayout part{ap.view(), ap.rows, p.shape.height, p.shape.width, values, {first, last}, first_entry};
    multiply_blocks(context, a.layout(), p.layout(), part, blocks);
    multiply_blocks(context, r.layout(), part, rap, blocks_of_rap);
    first_entry += blocks;
  }
  if (rap.mirrored) launch(context, rap.nodes, MirrorBlocks{rap}, {32});
}

}  // namespace

Csr BlockGalerkin::local_product(Context& context, const Csr& r, const Csr& a, const Csr& p) {
  const auto [fine, coarse] = shape_;
  const bool planned = plan_ && plan_->columns_of_a.is(a.columns);
  FullBlocks middle =
      planned ? FullBlocks::filled(context, a, {fine, fine}, plan_->a) : FullBlocks::filled(context, a, {fine, fine});
  if (!planned) {
    plan_.reset();
    plan_ = plan_for(context, r, a, p, std::move(middle.outline));
    middle.outline = plan_->a;
  }
  FullBlocks product = FullBlocks::with_outline(context, plan_->rap, {coarse, coarse});
  BlockLayout layout = product.layout();
  layout.mirrored = symmetric_ && a.width == a.rows && r.rows == p.width;  // a share of the product is not symmetric
  multiply_in_parts(context, FullBlocks::filled(context, r, {coarse, fine}, plan_->r), middle,
                    FullBlocks::filled(context, p, shape_, plan_->p), plan_->ap, least_part_, layout,
                    product.outline.nonzeros);
  if (plan_->columns_of_rap.empty()) plan_->columns_of_rap = with_own_columns(context, product.matrix).columns;
  product.matrix.columns = plan_->columns_of_rap;
  product.matrix.blocks = {};
  return product.matrix;
}

BlockGalerkin::Plan BlockGalerkin::plan_for(Context& context, const Csr& r, const Csr& a, const Csr& p,
                                            Csr outline_of_a) const {
  Plan plan;
  plan.columns_of_a = Array<Index>::Identity(a.columns);
  plan.a = std::move(outline_of_a);
  plan.p = outline_of_full(context, p, shape_);
  plan.r = outline_of_full(context, r, {shape_.width, shape_.height});
  plan.ap = restricted_outline(context, plan.a, plan.p);
  plan.rap = compacted(context, cairn::multiply(context, plan.r, plan.ap));
  for (Csr* outline : {&plan.r, &plan.a, &plan.p, &plan.ap, &plan.rap}) outline->values = {};
  return plan;
}

JoinedCsr BlockGalerkin::multiply(Context& context, const TransposedShare& share, const JoinedCsr& a, JoinedCsr& p) {
  const JoinedCsr middle = with_whole_nodes(context, a, shape_.height);
  JoinedCsr product =
      galerkin_by_shares(context, share, Halo(context, middle), p, [&](const Csr& right, Index /*spare_rows*/) {
        const Csr local = local_product(context, share.rows, middle.local, right);
        if (!context.ranks().alone()) plan_.reset();  // its columns are about to be renumbered
        return local;
      });
  product.local = compacted(context, product.local);
  return product;
}

}  // namespace cairn
