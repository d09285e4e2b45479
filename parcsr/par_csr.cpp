#include "parcsr/par_csr.hpp"

#include "device/launch.hpp"
#include "device/scan.hpp"
#include "parcsr/par_csr_kernels.hpp"
#include "utilities/bits.hpp"

namespace cairn {
namespace {

Index length(const Array<GlobalIndex>& array) { return static_cast<Index>(array.size()); }

// `flags` has one number to spare, which is 0, and is left holding each kept item's new place.
Array<GlobalIndex> keep_flagged(Context& context, const Array<GlobalIndex>& all, const Array<Index>& flags) {
  Array<GlobalIndex> kept(context, scan_and_sum(context, flags));
  launch(context, length(all), KeepFlagged{all, flags, kept});
  return kept;
}

Array<GlobalIndex> find_ghosts(Context& context, const Partition& partition, const Array<GlobalIndex>& columns,
                               const Array<GlobalIndex>& known) {
  if (partition.local_size() == partition.global_size()) return {};
  const ColumnNumbering own = numbering(partition, {});
  const Index foreign = reduce(context, length(columns), CountForeign{own, columns});
  if (foreign == 0) return known;

  const Array<GlobalIndex> list(context, checked_index(known.size() + foreign, "entries in other ranks' columns"));
  launch(context, length(columns), ListForeign{own, columns, list, zeros<Index>(context, 1)});
  copy(context, known.data(), known.size(), list.data() + foreign);
  const int bits = bits_up_to(partition.all().end);
  context.runtime().sort(context, reinterpret_cast<std::uint64_t*>(list.data()), nullptr, length(list), bits);
  const Array<Index> flags = zeros<Index>(context, list.size() + 1);
  launch(context, length(list), FlagDistinct{list, flags});
  return keep_flagged(context, list, flags);
}

}  // namespace

ColumnNumbering numbering(const Partition& columns, const Array<GlobalIndex>& column_map) {
  return {columns.first(), columns.local_size(), column_map, length(column_map)};
}

LocalColumns localize(Context& context, const Partition& partition, const Array<GlobalIndex>& columns,
                      const Array<GlobalIndex>& known_ghosts) {
  LocalColumns local{{context, columns.size()}, find_ghosts(context, partition, columns, known_ghosts)};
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
  const Index owned = matrix.columns.local_size();
  const Array<Index> flags = zeros<Index>(context, matrix.column_map.size() + 1);
  launch(context, matrix.local.rows, FlagUsedGhosts{matrix.local.view(), owned, flags});
  const Array<GlobalIndex> used = keep_flagged(context, matrix.column_map, flags);
  if (used.size() == matrix.column_map.size()) return;
  launch(context, matrix.local.rows, RenumberGhosts{matrix.local.view(), owned, flags, owned});
  matrix.column_map = used;
  matrix.local.width = owned + length(used);
}

JoinedCsr join(Context& context, const ParCsr& matrix) {
  if (!matrix.has_ghosts()) return {matrix.rows, matrix.columns, matrix.diag, {}};
  const Csr& diag = matrix.diag;
  const Csr& offd = matrix.offd;
  const Array<Index> offsets(context, diag.rows + 1);
  launch(context, diag.rows + 1, JoinOffsets{diag.view(), offd.view(), offsets});
  const Csr local = Csr::with_offsets(context, diag.width + offd.width, diag.nonzeros + offd.nonzeros, offsets);
  launch(context, local.rows, MoveBlocks{local.view(), diag.view(), offd.view(), diag.width, true},
         lanes_for(local.mean_length(), 2));
  return {matrix.rows, matrix.columns, local, matrix.column_map};
}

ParCsr split(Context& context, const JoinedCsr& matrix) {
  const Csr& local = matrix.local;
  const Index owned = matrix.columns.local_size();
  const Csr no_offd{local.rows, 0, 0, {}, {}, {}, {}};
  if (matrix.column_map.empty()) return {matrix.rows, matrix.columns, compacted(context, local), no_offd, {}};

  const Array<Index> diag_lengths(context, local.rows + 1);
  const Array<Index> offd_lengths(context, local.rows + 1);
  launch(context, local.rows, MeasureBlocks{local.view(), owned, diag_lengths, offd_lengths});
  const Csr diag = Csr::with_lengths(context, owned, diag_lengths);
  // The offd block is a joined matrix with no columns of its own.
  JoinedCsr offd{matrix.rows, Partition(Communicator(), 0),
                 Csr::with_lengths(context, length(matrix.column_map), offd_lengths), matrix.column_map};
  launch(context, local.rows, MoveBlocks{local.view(), diag.view(), offd.local.view(), owned, false},
         lanes_for(local.mean_length(), 2));
  drop_unused_ghosts(context, offd);
  return {matrix.rows, matrix.columns, diag, offd.column_map.empty() ? no_offd : offd.local, offd.column_map};
}

}  // namespace cairn
