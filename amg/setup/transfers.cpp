#include "amg/setup/transfers.hpp"

#include "amg/setup/aggregation/blocks.hpp"
#include "amg/setup/aggregation/smoothed_aggregation.hpp"
#include "amg/setup/air/air.hpp"
#include "amg/setup/components.hpp"
#include "parcsr/products/operations.hpp"
#include "sparse/sliced/sliced.hpp"

namespace cairn {
namespace {

// A coarse level that keeps more of the points is not worth its cost.
constexpr double slowest_coarsening = 0.9;

// The matrix whose rows sum to about zero, as every method expects. Applied twice, it gives the first again.
Grid with_zero_row_sums(Context& context, const Grid& grid, const SetupOptions& options) {
  return options.zero_sums == ZeroSums::columns ? transposed(context, grid) : grid;
}

}  // namespace

TransferBuilder::TransferBuilder(Context& context, const SetupOptions& options, const Partition& finest_rows,
                                 const Hints& hints, bool symmetric, bool rounds_weights)
    : context_(context), options_(options), symmetric_(symmetric), rounds_weights_(rounds_weights) {
  if (options.coarsening == CoarseningMethod::aggregation) {
    if (options.restriction == Restriction::air) {
      throw Error(Status::invalid_input, "restriction=air needs coarse points, and coarsening=aggregation has none");
    }
    near_null_space_ = near_null_space(context, finest_rows, options.unknowns_per_node, hints);
  } else if (component_count(hints, options.unknowns_per_node) > 1 && options.components == Components::coupled) {
    components_ = components_of(context, finest_rows, options.unknowns_per_node, hints);
  }
}

std::optional<Transfers> TransferBuilder::next(int level, const Grid& grid) {
  const Grid source = with_zero_row_sums(context_, grid, options_);
  Transfers transfers = interpolation(level, source);
  const auto coarse = static_cast<double>(transfers.p.columns.global_size());
  if (coarse == 0 || coarse > slowest_coarsening * static_cast<double>(grid.a.rows.global_size())) return {};

  const bool air = options_.restriction == Restriction::air;
  const Phase phase(context_.timers(), air ? "ideal restriction" : "transpose", level);
  if (rounds_weights_) snap_weights(context_, transfers.p.local);
  if (air) {
    transfers.r = air_restriction(context_, source, transfers.coarse_rows, options_.air_distance);
  } else if (transfers.blocks.size() > 1) {
    transfers.r = block_transpose(context_, transfers.p, transfers.blocks);
    transfers.block_product.emplace(transfers.blocks);
  } else {
    transfers.r = transpose(context_, transfers.p);
  }
  if (air && options_.zero_sums == ZeroSums::columns) {
    transfers.r = transpose(context_, std::exchange(transfers.p, transpose(context_, transfers.r)));
  }
  return transfers;
}

void TransferBuilder::follow(const Gathering& gathering) {
  if (components_) components_ = gathering.collect(context_, *components_);
  TallMatrix& vectors = near_null_space_.vectors;
  if (vectors.columns > 0) vectors.values = gathering.collect(context_, vectors.values, vectors.columns);
}

Transfers TransferBuilder::interpolation(int level, const Grid& grid) {
  if (options_.coarsening == CoarseningMethod::aggregation) {
    const BlockShape blocks{near_null_space_.rows_per_node, near_null_space_.vectors.columns};
    const auto [p, coarse] =
        smoothed_aggregation(context_, grid, near_null_space_, *options_.strength_threshold, level);
    near_null_space_ = coarse;
    return {p, {}, blocks, {}, false};
  }
  const auto decoupled = [&] {
    const Phase phase(context_.timers(), "decoupling", level);
    return decouple(context_, grid, *components_);
  };
  const auto [p, coarse_rows, aggressive] =
      coarsen(context_, components_ ? decoupled() : grid, coarsening_settings(level), level);
  if (components_) components_ = pick(context_, *components_, coarse_rows);
  return {p, {}, {}, coarse_rows, aggressive};
}

CoarseningSettings TransferBuilder::coarsening_settings(int level) const {
  CoarseningSettings settings{
      {*options_.strength_threshold, options_.max_row_sum, *options_.positive_row_threshold},
      options_.interpolation,
      {{options_.truncation_factor, *options_.max_interpolation_entries}, options_.truncation_path},
      symmetric_,
      std::nullopt,
      options_.aggressive_interpolation,
      options_.coarsening};
  // Only the finest level decides for itself.
  if (options_.aggressive_levels || level > 0) settings.aggressive = level < options_.aggressive_levels.value_or(0);
  return settings;
}

Grid coarse_grid(Context& context, const Grid& grid, Transfers& transfers, const SetupOptions& options,
                 Provider provider, double scale) {
  const JoinedCsr product =
      transfers.block_product && provider == Provider::cairn
          ? transfers.block_product->multiply(context, transfers.r, grid.a, transfers.p)
          : galerkin_product(context, transfers.r, grid.a, transfers.p, provider, grid.magnitudes);
  if (options.coarsening == CoarseningMethod::aggregation) fill_zero_diagonals(context, product.local, scale);
  Grid coarse = make_coarse_grid(context, product, grid, transfers.coarse_rows);
  if (options.restriction != Restriction::air || options.air_lumping == 0) return coarse;
  return with_zero_row_sums(
      context, lump_small_entries(context, with_zero_row_sums(context, coarse, options), options.air_lumping), options);
}

}  // namespace cairn
