#include "parcsr/par_csr.hpp"

#include "device/launch.hpp"
#include "device/scan.hpp"
#include "parcsr/par_csr_kernels.hpp"
#include "utilities/bits.hpp"

namespace cairn {
namespace {

Index length(const Array<GlobalIndex>& array) { return static_cast<Index>(array.size()); }

// `flags` has one number to spare, and is left holding each kept item's new place, and then their count.
Array<GlobalIndex> keep_flagged(Context& context, const Array<GlobalIndex>& all, const Array<Index>& flags,
                                Index room) {
  scan_to_last(context, flags);
  Array<GlobalIndex> kept(context, room);
  launch(context, length(all), KeepFlagged{all, flags, kept});
  return kept;
}

Array<GlobalIndex> find_ghosts(Context& context, const Partition& partition, const Array<GlobalIndex>& columns) {
  if (partition.local_size() == partition.global_size()) return {};
  const ColumnNumbering own = numbering(partition, {});
  const Array<GlobalIndex> foreign(context, reduce(context, length(columns), CountForeign{own, columns}));
  if (foreign.empty()) return {};
  launch(context, length(columns), ListForeign{own, columns, foreign, zeros<Index>(context, 1)});
  return ghosts_among(context, partition, foreign);
}

}  // namespace

ColumnNumbering numbering(const Partition& columns, const Array<GlobalIndex>& column_map) {
  return {columns.first(), columns.local_size(), column_map, length(column_map)};
}

void renumber_ghosts(Context& context, const Partition& columns, const Array<GlobalIndex>& from,
                     const Array<GlobalIndex>& to, Csr& local) {
  local.width = checked_index(columns.local_size() + to.size(), "columns");
  if (from.size() == to.size() || from.empty() || to.empty()) return;
  const Array<Index> new_numbers(context, from.size());
  launch(context, length(from), LocalizeColumns{numbering(columns, to), from, new_numbers});
  launch(context, local.rows, RenumberGhosts{local, columns.local_size(), new_numbers});
}

ColumnMap ghosts_among(Context& context, const Partition& partition, const Array<GlobalIndex>& list) {
  const int bits = bits_up_to(partition.all().end);
  context.runtime().sort(context, reinterpret_cast<std::uint64_t*>(list.data()), nullptr, length(list), bits);
  const Array<Index> flags(context, list.size() + 1);
  const GhostCensus census = reduce(context, length(list), FlagDistinctGhosts{numbering(partition, {}), list, flags});
  ColumnMap ghosts = keep_flagged(context, list, flags, census.all);
  ghosts.ghosts_below = census.below;
  return ghosts;
}

LocalColumns localize(Context& context, const Partition& partition, const Array<GlobalIndex>& columns) {
  LocalColumns local{{context, columns.size()}, find_ghosts(context, partition, columns)};
  checked_index(partition.local_size() + local.column_map.size(), "columns");
  launch(context, length(columns), LocalizeColumns{numbering(partition, local.column_map), columns, local.columns});
  return local;
}

Array<GlobalIndex> globalize(Context& context, const Partition& partition, const Array<GlobalIndex>& column_map,
                             const Array<Index>& columns) {
  Array<GlobalIndex> global(context, columns.size());
  launch(context, length(global), GlobalizeColumns{numbering(partition, column_map), columns, global});
  return global;
}

ColumnOrder column_order(Context& context, const Partition& columns, const ColumnMap& column_map) {
  if (column_map.ghosts_below) return {columns.local_size(), *column_map.ghosts_below};
  return {columns.local_size(), reduce(context, length(column_map), CountGhostsBelow{numbering(columns, column_map)})};
}

UsedGhosts::UsedGhosts(Context& context, const JoinedCsr& matrix, const Csr& more_rows) {
  const Index all = length(matrix.column_map);
  if (all == 0) return;
  const Array<Index> flags = zeros<Index>(context, all + 1);
  for (const Csr* rows : {&matrix.local, &more_rows}) {
    launch(context, rows->rows, FlagUsedGhosts{*rows, matrix.columns.local_size(), flags});
  }
  ghosts_ = keep_flagged(context, matrix.column_map, flags, all);
  sent_ = {context, ghosts_};
  count_ = {context, flags.slice(all, 1)};
}

ColumnMap UsedGhosts::map(Context& context) const {
  if (ghosts_.empty()) return {};
  ColumnMap used = clone(context, ghosts_.slice(0, count_.get(context).front()));
  used.sent_ahead = sent_.first(used.size());
  return used;
}

void drop_unused_ghosts(Context& context, JoinedCsr& matrix, const UsedGhosts& used) {
  if (matrix.column_map.empty()) return;
  const ColumnMap kept = used.map(context);
  renumber_ghosts(context, matrix.columns, matrix.column_map, kept, matrix.local);
  matrix.column_map = kept;
}

void drop_unused_ghosts(Context& context, JoinedCsr& matrix) { drop_unused_ghosts(context, matrix, {context, matrix}); }

JoinedCsr join(const ParCsr& matrix) {
  Csr local = matrix.diag;
  if (matrix.has_ghosts()) {
    local.width += matrix.offd.width;
    local.nonzeros += matrix.offd.nonzeros;
    local.starts = matrix.joined_offsets;
    local.ends = matrix.joined_offsets.slice(1, local.rows);
  }
  return {matrix.rows, matrix.columns, local, matrix.column_map};
}

ParCsr split(Context& context, const JoinedCsr& matrix) {
  const Index owned = matrix.columns.local_size();
  const ColumnMap ghosts = UsedGhosts(context, matrix).map(context);
  Csr joined = compacted(context, matrix.local);
  if (ghosts.empty()) {
    joined.width = owned;
    return {matrix.rows, matrix.columns, joined, {joined.rows, 0, 0, {}, {}, {}, {}}, {}, {}};
  }
  if (matrix.local.compact() && ghosts.size() < matrix.column_map.size())
    joined.columns = clone(context, joined.columns);
  renumber_ghosts(context, matrix.columns, matrix.column_map, ghosts, joined);

  const Array<Index> diag_ends(context, joined.rows), offd_lengths(context, joined.rows + 1);
  launch(context, joined.rows, MeasureBlocks{joined.view(), owned, diag_ends, offd_lengths});
  const Csr offd = Csr::with_lengths(context, length(ghosts), offd_lengths);
  launch(context, joined.rows, CopyGhostEntries{joined.view(), owned, offd.view()}, lanes_for(offd.mean_length(), 2));
  const Csr diag{
      joined.rows,    owned,        joined.nonzeros - offd.nonzeros, joined.starts.slice(0, joined.rows), diag_ends,
      joined.columns, joined.values};
  return {matrix.rows, matrix.columns, diag, offd, ghosts, joined.starts};
}

}  // namespace cairn
