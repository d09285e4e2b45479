// The way from one level to the next. Classical coarsening, aggregation and AIR each have a transfers.cpp in their
// folder. Every call is collective.
#pragma once

#include <memory>
#include <optional>

#include "amg/setup/aggregation/block_galerkin.hpp"
#include "amg/setup/grid.hpp"
#include "amg/setup/hints.hpp"
#include "options/setup.hpp"
#include "parcsr/exchange/gathering.hpp"
#include "parcsr/products/operations.hpp"
#include "sparse/block_csr.hpp"

namespace cairn {

struct Transfers {
  JoinedCsr p, r;
  BlockShape blocks;         // of P: the rows of a fine node and of a coarse one, if aggregation made it
  Array<Index> coarse_rows;  // else the fine row of each owned coarse point
  bool aggressive = false;
  std::optional<BlockGalerkin> block_product = {};  // for blocks of several entries
  std::optional<TransposedShare> share_of_r = {};   // if R is the transpose of P
};

// No option of the method is at auto.
struct TransferRequest {
  Context& context;
  const SetupOptions& options;
  const Partition& finest_rows;
  const Hints& hints;
  bool symmetric;  // the matrix
  bool rounds_weights;
  EntryForm form = EntryForm::plain;  // that the transfers and the coarse matrices may have
};

// Goes down the levels, and carries along what is known of their unknowns.
class TransferMethod {
 public:
  static std::unique_ptr<TransferMethod> create(const TransferRequest& request);
  virtual ~TransferMethod() = default;

  // For each level in turn. Returns nothing if a coarser one would not be worth its cost.
  std::optional<Transfers> next(int level, const Grid& grid);
  // After next(), for the rows of the coarser level.
  virtual void follow(const Gathering& gathering) = 0;
  // R A P. `scale` is the size of a diagonal entry.
  virtual Grid coarse_grid(const Grid& grid, Transfers& transfers, Provider provider, double scale) const;

  bool packs() const { return form == EntryForm::packed; }
  // Whether R is the transpose of P.
  virtual bool keeps_symmetry() const { return true; }
  // Whether coarse_grid() is the plain product, so that a plan of that can stand in for it.
  virtual bool has_plain_product() const { return true; }

 protected:
  explicit TransferMethod(const TransferRequest& request)
      : context(request.context),
        options(request.options),
        symmetric(request.symmetric),
        form(request.form),
        rounds_weights(request.rounds_weights) {}

  // Both get the matrix whose rows sum to about zero.
  virtual Transfers interpolation(int level, const Grid& grid) = 0;
  // It first snaps the weights of P, if they are to be rounded.
  virtual void add_restriction(const Grid& grid, Transfers& transfers) const;
  virtual const char* restriction_phase() const { return "transpose"; }

  // That matrix, as every method expects it. Applied twice, it gives the first again.
  Grid with_zero_row_sums(const Grid& grid) const;
  JoinedCsr product(const Grid& grid, Transfers& transfers, Provider provider) const;

  Context& context;
  SetupOptions options;
  bool symmetric;
  EntryForm form;
  bool rounds_weights;
};

std::unique_ptr<TransferMethod> make_classical_transfers(const TransferRequest& request);
std::unique_ptr<TransferMethod> make_aggregation_transfers(const TransferRequest& request);
std::unique_ptr<TransferMethod> make_air_transfers(const TransferRequest& request);

}  // namespace cairn
