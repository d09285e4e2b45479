#include "parcsr/par_csr.hpp"

#include "device/launch.hpp"
#include "device/scan.hpp"
#include "parcsr/par_csr_kernels.hpp"
#include "utilities/bits.hpp"

namespace cairn {
namespace {

Index length(const Array<GlobalIndex>& array) { return static_cast<Index>(array.size()); }

// `flags` has one number to spare, and is left holding each kept item's new place.
Array<GlobalIndex> keep_flagged(Context& context, const Array<GlobalIndex>& all, const Array<Index>& flags) {
  Array<GlobalIndex> kept(context, scan_and_sum(context, flags));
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

Array<GlobalIndex> used_ghosts(Context& context, const JoinedCsr& matrix) {
  if (matrix.column_map.empty()) return {};
  const Array<Index> flags = zeros<Index>(context, matrix.column_map.size() + 1);
  launch(context, matrix.local.rows, FlagUsedGhosts{matrix.local.view(), matrix.columns.local_size(), flags});
  return keep_flagged(context, matrix.column_map, flags);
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
  launch(context, local.rows, RenumberGhosts{local.view(), columns.local_size(), new_numbers});
}

Array<GlobalIndex> ghosts_among(Context& context, const Partition& partition, const Array<GlobalIndex>& list) {
  const int bits = bits_up_to(partition.all().end);
  context.runtime().sort(context, reinterpret_cast<std::uint64_t*>(list.data()), nullptr, length(list), bits);
  const Array<Index> flags(context, list.size() + 1);
  launch(context, length(list), FlagDistinctGhosts{numbering(partition, {}), list, flags});
  return keep_flagged(context, list, flags);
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

ColumnOrder column_order(Context& context, const Partition& columns, const Array<GlobalIndex>& column_map) {
  return {columns.local_size(), reduce(context, length(column_map), CountGhostsBelow{numbering(columns, column_map)})};
}

void drop_unused_ghosts(Context& context, JoinedCsr& matrix) {
  if (matrix.column_map.empty()) return;
  const Array<GlobalIndex> used = used_ghosts(context, matrix);
  renumber_ghosts(context, matrix.columns, matrix.column_map, used, matrix.local);
  matrix.column_map = used;
}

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
  const Array<GlobalIndex> ghosts = used_ghosts(context, matrix);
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
