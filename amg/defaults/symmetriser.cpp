#include "amg/defaults/symmetriser.hpp"

#include <algorithm>
#include <array>

#include "amg/defaults/symmetriser_kernels.hpp"
#include "parcsr/exchange/ghost_rows.hpp"

namespace cairn {
namespace {

Array<Branch> grow_trees(Context& context, const Links& links, const Array<Offer>& offers) {
  const auto rows = static_cast<Index>(offers.size());
  Array<Branch> branches(context, rows);
  Array<Branch> spare(context, rows);
  launch(context, rows, PlantBranches{branches, offers});
  while (reduce(context, rows, OfferLinks{links, rows, branches, offers}) > 0) {
    launch(context, rows, TakeOffers{links, rows, branches, offers, spare});
    do {
      std::swap(branches, spare);
    } while (reduce(context, rows, ShortenBranches{branches, spare}) > 0);
    std::swap(branches, spare);
  }
  return branches;
}

}  // namespace

bool is_scaled_symmetric(Context& context, const Grid& grid) {
  const Index samples = std::clamp(grid.rows() / 16, 64, 2048);
  const Index stride = larger(1, grid.rows() / samples);
  const Loops own = reduce(context, grid.rows() / stride,
                           FollowLoops{{grid.a.local.view(), grid.magnitudes}, grid.rows(), stride}, {32});
  std::array counts{own.closed, own.open, own.steep};
  context.ranks().all_reduce(counts.data(), counts.size(), Communicator::Reduction::sum);
  const auto [closed, open, steep] = counts;
  return steep > 0 && closed > 100 * open;
}

Array<double> symmetrising_weights(Context& context, const Grid& grid, const Array<double>& sizes,
                                   double typical_size) {
  const Index rows = grid.rows(), joined = grid.halo.joined_size();
  const Array<Offer> offers(context, rows);
  const Array<Branch> branches = grow_trees(context, {grid.a.local.view(), sizes}, offers);
  Array<GlobalIndex> labels(context, joined);
  Array<double> weights(context, joined);
  launch(context, rows, LabelTrees{{branches, labels, weights}, grid.a.rows.first(), sizes, typical_size});
  if (context.ranks().alone()) return weights;

  const JoinedCsr with_ghosts = with_ghost_rows(context, grid.a, grid.halo);
  const Links links{grid.a.local.view(), sizes, with_ghosts.local.view()};
  Array<GlobalIndex> next_labels(context, joined);
  Array<double> next_weights(context, joined);
  for (;;) {
    grid.halo.gather(context, labels.data());
    grid.halo.gather(context, weights.data());
    if (rows > 0) context.runtime().fill_bytes(offers.data(), 0xff, offers.bytes());
    const TreesOfRanks trees{branches, labels, weights};
    if (!context.ranks().any(reduce(context, rows, OfferGhostLinks{links, trees, rows, offers}) > 0)) return weights;
    launch(context, rows, TakeGhostOffers{links, trees, {branches, next_labels, next_weights}, rows, offers});
    std::swap(labels, next_labels);
    std::swap(weights, next_weights);
  }
}

}  // namespace cairn
