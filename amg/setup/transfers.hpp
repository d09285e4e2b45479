// The way from one level to the next, by the methods that the options name. Every call is collective.
#pragma once

#include <optional>

#include "amg/setup/aggregation/block_galerkin.hpp"
#include "amg/setup/aggregation/near_null_space.hpp"
#include "amg/setup/classical/coarsening.hpp"
#include "parcsr/exchange/gathering.hpp"
#include "sparse/block_csr.hpp"

namespace cairn {

struct Transfers {
  JoinedCsr p, r;
  BlockShape blocks;         // of P: the rows of a fine node and of a coarse one, if aggregation made it
  Array<Index> coarse_rows;  // else the fine row of each owned coarse point
  bool aggressive = false;
  std::optional<BlockGalerkin> block_product = {};  // for blocks of several entries
};

// Goes down the levels, and carries along what is known of their unknowns. No option of its methods is at auto.
class TransferBuilder {
 public:
  TransferBuilder(Context& context, const SetupOptions& options, const Partition& finest_rows, const Hints& hints,
                  bool symmetric, bool rounds_weights);

  // For each level in turn. Returns nothing if a coarser one would not be worth its cost.
  std::optional<Transfers> next(int level, const Grid& grid);
  // After next(), for the rows of the coarser level.
  void follow(const Gathering& gathering);

 private:
  Transfers interpolation(int level, const Grid& grid);
  CoarseningSettings coarsening_settings(int level) const;

  Context& context_;
  SetupOptions options_;
  bool symmetric_, rounds_weights_;
  std::optional<Array<Index>> components_;  // where each is coarsened apart from the others
  NearNullSpace near_null_space_;
};

// R A P. `scale` is the size of a diagonal entry.
Grid coarse_grid(Context& context, const Grid& grid, Transfers& transfers, const SetupOptions& options,
                 Provider provider, double scale);

}  // namespace cairn
