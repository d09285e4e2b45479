// Smoothed aggregation, whose P has a block for each pair of a node and an aggregate.
#include "amg/setup/transfers.hpp"

#include "amg/setup/aggregation/blocks.hpp"
#include "amg/setup/aggregation/near_null_space.hpp"
#include "amg/setup/aggregation/smoothed_aggregation.hpp"
#include "sparse/sliced/snapping.hpp"

namespace cairn {
namespace {

class AggregationTransfers final : public TransferMethod {
 public:
  explicit AggregationTransfers(const TransferRequest& request)
      : TransferMethod(request),
        near_null_space_(near_null_space(context, request.finest_rows, options.unknowns_per_node, request.hints)) {}

  void follow(const Gathering& gathering) override {
    TallMatrix& vectors = near_null_space_.vectors;
    if (vectors.columns > 0) vectors.values = gathering.collect(context, vectors.values, vectors.columns);
  }

  Grid coarse_grid(const Grid& grid, Transfers& transfers, Provider provider, double scale) const override {
    const JoinedCsr coarse =
        transfers.block_product && provider == Provider::cairn
            ? transfers.block_product->multiply(context, *transfers.share_of_r, grid.a, transfers.p)
            : product(grid, transfers, provider);
    fill_zero_diagonals(context, coarse.local, scale);
    return make_coarse_grid(context, coarse, grid, transfers.coarse_rows);
  }
  bool has_plain_product() const override { return false; }  // that of blocks keeps a plan of its own

 private:
  Transfers interpolation(int level, const Grid& grid) override {
    const BlockShape blocks{near_null_space_.rows_per_node, near_null_space_.vectors.columns};
    const auto [p, coarse] = smoothed_aggregation(context, grid, near_null_space_, *options.strength_threshold, level);
    near_null_space_ = coarse;
    return {p, {}, blocks, {}, false};
  }

  void add_restriction(const Grid& grid, Transfers& transfers) const override {
    if (transfers.blocks.size() == 1) return TransferMethod::add_restriction(grid, transfers);
    if (rounds_weights) {
      transfers.p.local = with_own_columns(context, transfers.p.local);
      snap_weights(context, transfers.p.local);
    }
    const Transposition r = block_transpose(context, transfers.p, transfers.blocks);
    transfers.r = r.matrix;
    transfers.share_of_r = r.share;
    transfers.block_product.emplace(transfers.blocks, symmetric);
  }

  NearNullSpace near_null_space_;
};

}  // namespace

std::unique_ptr<TransferMethod> make_aggregation_transfers(const TransferRequest& request) {
  return std::make_unique<AggregationTransfers>(request);
}

}  // namespace cairn
