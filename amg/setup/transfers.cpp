#include "amg/setup/transfers.hpp"

#include "parcsr/products/shared_galerkin.hpp"
#include "sparse/product/product.hpp"
#include "sparse/sliced/snapping.hpp"
#include "sparse/transpose.hpp"

namespace cairn {

std::unique_ptr<TransferMethod> TransferMethod::create(const TransferRequest& request) {
  const bool air = request.options.restriction == Restriction::air;
  if (request.options.coarsening != CoarseningMethod::aggregation) {
    return air ? make_air_transfers(request) : make_classical_transfers(request);
  }
  if (air)
    throw Error(Status::invalid_input, "restriction=air needs coarse points, and coarsening=aggregation has none");
  return make_aggregation_transfers(request);
}

std::optional<Transfers> TransferMethod::next(int level, const Grid& grid) {
  // A coarse level that keeps more of the points is not worth its cost.
  constexpr double slowest_coarsening = 0.9;
  const Grid source = with_zero_row_sums(grid);
  Transfers transfers = interpolation(level, source);
  const auto coarse = static_cast<double>(transfers.p.columns.global_size());
  if (coarse == 0 || coarse > slowest_coarsening * static_cast<double>(grid.a.rows.global_size())) return {};

  const Phase phase(context.timers(), restriction_phase(), level);
  add_restriction(source, transfers);
  return transfers;
}

void TransferMethod::add_restriction(const Grid& /*grid*/, Transfers& transfers) const {
  Csr& p = transfers.p.local;
  const Transposition r =
      finish_transpose(context, transfers.p, rounds_weights ? snap_and_transpose(context, p) : transpose(context, p));
  transfers.r = r.matrix;
  transfers.share_of_r = r.share;
}

Grid TransferMethod::coarse_grid(const Grid& grid, Transfers& transfers, Provider provider, double /*scale*/) const {
  // Shares of a row are added up before it is rounded, or the result would depend on the partition.
  const bool shares_no_row = transfers.share_of_r && transfers.share_of_r->halo.is_idle() && grid.halo.is_idle();
  if (packs() && shares_no_row && provider == Provider::cairn) {
    const JoinedCsr& p = transfers.p;
    const auto [local, losses] =
        packed_galerkin_product(context, transfers.r.local, grid.a.local, p.local, grid.magnitudes);
    return make_coarse_grid(context, {p.columns, p.columns, local, {}}, losses, grid, transfers.coarse_rows);
  }
  return make_coarse_grid(context, product(grid, transfers, provider), grid, transfers.coarse_rows,
                          packs() ? CoarseEntries::packed : CoarseEntries::exact);
}

Grid TransferMethod::with_zero_row_sums(const Grid& grid) const {
  return options.zero_sums == ZeroSums::columns ? transposed(context, grid) : grid;
}

JoinedCsr TransferMethod::product(const Grid& grid, Transfers& transfers, Provider provider) const {
  if (const std::optional<TransposedShare>& share = transfers.share_of_r) {
    return galerkin_by_shares(context, *share, grid.a, grid.halo, transfers.p, provider, grid.magnitudes);
  }
  return galerkin_product(context, transfers.r, grid.a, transfers.p, provider, grid.magnitudes);
}

}  // namespace cairn
