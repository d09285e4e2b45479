#include "parcsr/exchange/gathering.hpp"

#include <algorithm>
#include <numeric>

#include "parcsr/exchange/ghost_rows.hpp"
#include "sparse/transpose.hpp"

namespace cairn {
namespace {

// Where the items of this rank's group end, if it is the first of one. `members` numbers the ranks that have items.
GlobalIndex end_of_group(Context& context, const Partition& spread, const Partition& members, Count ranks_in_group) {
  const bool leads = members.local_size() > 0 && members.first() % ranks_in_group == 0;
  const GlobalIndex last = std::min(members.first() + ranks_in_group, members.global_size()) - 1;
  const bool asks = leads && last > members.first();
  const Halo halo(context, members, upload(context, &last, asks ? 1 : 0));
  const Array<GlobalIndex> ends = upload(context, std::vector<GlobalIndex>(2, spread.end()));
  halo.gather(context, ends.data());
  return leads ? read_back(context, ends.data() + 1) : spread.first();
}

std::vector<Index> offsets_of(Index items, int width) {
  std::vector<Index> offsets(items + 1);
  for (const Index item : Range{0, items + 1}) offsets[item] = item * width;
  return offsets;
}

}  // namespace

Gathering::Gathering(Context& context, const Partition& spread, Count ranks_in_group)
    : moves_(spread.active_ranks() > 1 && ranks_in_group > 1) {
  if (!moves_) return;
  const Partition members(context.ranks(), spread.local_size() > 0 ? 1 : 0);
  const Count size = end_of_group(context, spread, members, ranks_in_group) - spread.first();
  gathered_ = Partition(context.ranks(), checked_index(size, "gathered rows"), spread.all().first);
  kept_ = size > 0 ? spread.local_size() : 0;
  std::vector<GlobalIndex> arriving(size - kept_);
  std::iota(arriving.begin(), arriving.end(), spread.end());
  halo_ = Halo(context, spread, upload(context, arriving));
}

JoinedCsr Gathering::rows_of(Context& context, const JoinedCsr& matrix) const {
  if (!moves_) return matrix;
  const JoinedCsr all = with_ghost_rows(context, matrix, halo_);
  if (size() == 0) return {gathered_, matrix.columns, Csr::empty(context, 0, matrix.columns.local_size()), {}};
  return {gathered_, matrix.columns, all.local, all.column_map};
}

JoinedCsr Gathering::columns_of(Context& context, const JoinedCsr& matrix) const {
  if (!moves_) return matrix;
  Csr local = compacted(context, matrix.local);
  const Array<Index> used = local.columns.slice(0, local.nonzeros);
  const LocalColumns renumbered =
      localize(context, gathered_, globalize(context, matrix.columns, matrix.column_map, used));
  local.width = size() + static_cast<Index>(renumbered.column_map.size());
  local.columns = renumbered.columns;
  local.values = clone(context, local.values);
  sort_rows(context, local);
  return {matrix.rows, gathered_, local, renumbered.column_map};
}

Route Gathering::widened_route(int width) const {
  return route().for_entries(offsets_of(route().outgoing(), width), offsets_of(route().incoming(), width));
}

}  // namespace cairn
