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

}  // namespace

Gathering::Gathering(Context& context, const Partition& spread, Count ranks_in_group)
    : moves_(spread.active_ranks() > 1 && ranks_in_group > 1) {
  if (!moves_) return;
  if (context.ranks().are_few()) {
    plan_from_runs(context, spread, ranks_in_group);
  } else {
    plan_by_asking(context, spread, ranks_in_group);
  }
  kept_ = size() > 0 ? spread.local_size() : 0;
}

// Few ranks know every run, so this sends no message.
void Gathering::plan_from_runs(Context& context, const Partition& spread, Count ranks_in_group) {
  const Communicator& ranks = context.ranks();
  const std::vector<Segment> runs = spread.owners(ranks, spread.all());
  std::vector<Count> sizes(ranks.size());
  std::vector<Segment> sends, receives;
  for (std::size_t k = 0; k < runs.size(); ++k) {
    const Segment &run = runs[k], &first = runs[k - k % ranks_in_group];
    sizes[first.rank] = checked_index(sizes[first.rank] + run.count, "gathered rows");
    if (run.rank == first.rank) continue;
    if (run.rank == ranks.rank()) sends.push_back({first.rank, 0, run.count});
    if (first.rank == ranks.rank()) receives.push_back({run.rank, run.first - spread.end(), run.count});
  }
  gathered_ = Partition::of_sizes(ranks, sizes, spread.all().first);
  std::vector<Index> sent(sends.empty() ? 0 : spread.local_size());
  std::iota(sent.begin(), sent.end(), 0);
  halo_ = Halo(context, spread.local_size(), Route(sends, receives), sent);
}

void Gathering::plan_by_asking(Context& context, const Partition& spread, Count ranks_in_group) {
  const Partition members(context.ranks(), spread.local_size() > 0 ? 1 : 0);
  const Count size = end_of_group(context, spread, members, ranks_in_group) - spread.first();
  gathered_ = Partition(context.ranks(), checked_index(size, "gathered rows"), spread.all().first);
  std::vector<GlobalIndex> arriving(size > 0 ? size - spread.local_size() : 0);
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
  Csr local = compacted(context, unpacked(context, matrix.local));
  const Array<Index> used = local.columns.slice(0, local.nonzeros);
  const LocalColumns renumbered =
      localize(context, gathered_, globalize(context, matrix.columns, matrix.column_map, used));
  local.width = size() + static_cast<Index>(renumbered.column_map.size());
  local.columns = renumbered.columns;
  local.values = clone(context, local.values);
  sort_rows(context, local);
  return {matrix.rows, gathered_, local, renumbered.column_map};
}

}  // namespace cairn
