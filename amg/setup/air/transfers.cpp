// Coarse points and their interpolation, with approximate ideal restriction.
#include "amg/setup/classical/transfers.hpp"

#include "amg/setup/air/air.hpp"
#include "parcsr/products/operations.hpp"
#include "sparse/sliced/snapping.hpp"

namespace cairn {
namespace {

class AirTransfers final : public ClassicalTransfers {
 public:
  explicit AirTransfers(const TransferRequest& request) : ClassicalTransfers(request) { form = EntryForm::plain; }

  Grid coarse_grid(const Grid& grid, Transfers& transfers, Provider provider, double scale) const override {
    Grid coarse = ClassicalTransfers::coarse_grid(grid, transfers, provider, scale);
    if (options.air_lumping == 0) return coarse;
    return with_zero_row_sums(lump_small_entries(context, with_zero_row_sums(coarse), options.air_lumping));
  }
  bool keeps_symmetry() const override { return false; }
  bool has_plain_product() const override { return false; }  // a lumped pattern depends on the values

 private:
  void add_restriction(const Grid& grid, Transfers& transfers) const override {
    if (rounds_weights) snap_weights(context, transfers.p.local);
    transfers.r = air_restriction(context, grid, transfers.coarse_rows, options.air_distance);
    if (options.zero_sums != ZeroSums::columns) return;
    transfers.r = transpose(context, std::exchange(transfers.p, transpose(context, transfers.r)));
  }
  const char* restriction_phase() const override { return "ideal restriction"; }
};

}  // namespace

std::unique_ptr<TransferMethod> make_air_transfers(const TransferRequest& request) {
  return std::make_unique<AirTransfers>(request);
}

}  // namespace cairn
