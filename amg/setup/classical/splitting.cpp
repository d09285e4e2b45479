#include "amg/setup/classical/splitting.hpp"

#include <algorithm>

#include "amg/setup/classical/splitting_kernels.hpp"
#include "device/scan.hpp"

namespace cairn {
namespace {

struct CoarseCount {
  Index owned, all;
  Array<Index> ghosts_numbers;  // among their owners' coarse points
};

// Scans the flags. The exchange's wait brings the counts too.
CoarseCount count_coarse(Context& context, const Halo& halo, const Array<Index>& flags) {
  if (halo.is_idle()) {
    const Index all = scan_and_sum(context, flags);
    return {all, all, {}};
  }
  scan_to_last(context, flags);
  const Readout<Index> owned(context, flags.slice(halo.owned(), 1)), all(context, flags.slice(halo.joined_size(), 1));
  const Array<Index> numbers(context, halo.ghosts());
  halo.gather(context, flags.data(), numbers.data());
  return {owned.get(context).front(), all.get(context).front(), numbers};
}

Array<GlobalIndex> name_ghosts(Context& context, const Halo& halo, const Partition& coarse, const Array<Index>& points,
                               const Array<Index>& numbers) {
  const Route& route = halo.route();
  const std::vector<GlobalIndex> firsts = coarse.firsts_of(context.ranks(), route.receives(), route.sends());
  std::vector<Index> last_ghosts;
  for (const Segment& owner : route.receives())
    last_ghosts.push_back(static_cast<Index>(owner.first + owner.count - 1));
  const Array<GlobalIndex> names(context, points.size());
  launch(context, static_cast<Index>(points.size()),
         NameCoarseGhosts{points, halo.owned(), numbers, upload(context, last_ghosts), upload(context, firsts),
                          static_cast<Index>(firsts.size()), names});
  return names;
}

}  // namespace

Splitting split_by_flags(Context& context, const Grid& grid, const Array<Index>& flags) {
  const Halo& halo = grid.halo;
  const auto [owned, all, ghosts_numbers] = count_coarse(context, halo, flags);
  const Array<Index> points(context, all);
  Splitting splitting{Partition(context.ranks(), owned), {}, {context, halo.joined_size()}, points.slice(0, owned)};
  launch(context, halo.joined_size(), NumberCoarse{flags, splitting.coarse_of, points});
  splitting.coarse_ghosts =
      name_ghosts(context, halo, splitting.coarse, points.slice(owned, all - owned), ghosts_numbers);
  return splitting;
}

void flag_hubs(Context& context, const Grid& grid, const Array<Index>& flags) {
  constexpr Count harmless_length = 256;
  const Count mean = context.ranks().sum(Count{grid.a.local.nonzeros}) / std::max<Count>(grid.a.rows.global_size(), 1);
  const auto length = static_cast<Index>(std::max(harmless_length, 8 * mean));
  launch(context, grid.rows(), FlagLongRows{grid.a.local, length, flags});
  grid.halo.gather(context, flags.data());
}

namespace {

Array<Index> no_flags(Context& context, const Grid& grid) { return zeros<Index>(context, grid.halo.joined_size() + 1); }

Splitting split_by_flags_and_rows(Context& context, const Grid& grid, const Array<Index>& flags,
                                  const Array<Index>& rows) {
  launch(context, static_cast<Index>(rows.size()), FlagPoints{rows, flags});
  grid.halo.gather(context, flags.data());
  return split_by_flags(context, grid, flags);
}

}  // namespace

Splitting split_by_rows(Context& context, const Grid& grid, const Array<Index>& coarse_rows) {
  return split_by_flags_and_rows(context, grid, no_flags(context, grid), coarse_rows);
}

std::optional<Splitting> with_stranded_rows(Context& context, const Grid& grid, const Splitting& splitting,
                                            const Array<Index>& candidates, const Csr& p) {
  const Array<Index> flags = no_flags(context, grid);
  const Count stranded = reduce(context, static_cast<Index>(candidates.size()), FlagStranded{candidates, p, flags});
  if (!context.ranks().any(stranded > 0)) return {};
  return split_by_flags_and_rows(context, grid, flags, splitting.coarse_rows);
}

JoinedCsr injection(Context& context, const Grid& grid, const Splitting& splitting) {
  const Index coarse = splitting.coarse.local_size();
  Csr local = Csr::with_room(context, grid.rows(), coarse, coarse);
  local.nonzeros = coarse;
  launch(context, grid.rows(), FillInjection{splitting.coarse_of, local.view()});
  return {grid.a.rows, splitting.coarse, local, {}};
}

}  // namespace cairn
