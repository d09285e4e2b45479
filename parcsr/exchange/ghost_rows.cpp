#include "parcsr/exchange/ghost_rows.hpp"

#include "parcsr/par_csr_kernels.hpp"
#include "sparse/csr_kernels.hpp"
#include "sparse/transpose.hpp"

namespace cairn {

ArrivedRows send_rows(Context& context, const Route& route, const Csr& rows, const Partition& partition,
                      const Array<GlobalIndex>& column_map) {
  const Csr leaving = compacted(context, rows);
  const Array<Index> leaving_lengths(context, leaving.rows);
  launch(context, leaving.rows, MeasureRows{leaving.view(), leaving_lengths});
  const Array<Index> lengths(context, route.incoming() + 1);
  route.send(context, leaving_lengths.data(), lengths.data());
  const Csr arriving = Csr::with_lengths(context, 0, lengths);

  const Route entries = route.for_entries(download(context, leaving.starts), download(context, arriving.starts));
  entries.send(context, leaving.values.data(), arriving.values.data());
  return {arriving, entries.send(context, globalize(context, partition, column_map, leaving.columns))};
}

JoinedCsr with_ghost_rows(Context& context, const JoinedCsr& matrix, const Halo& halo) {
  if (context.ranks().alone()) return matrix;
  auto [ghost_rows, columns] = send_rows(context, halo.route(), pick_rows(context, matrix.local, halo.sent()),
                                         matrix.columns, matrix.column_map);
  const LocalColumns local = localize(context, matrix.columns, columns, matrix.column_map);
  const Index owned = matrix.columns.local_size();
  ghost_rows.columns = local.columns;
  ghost_rows.width = owned + static_cast<Index>(local.column_map.size());
  sort_rows(context, ghost_rows);

  const Csr all = stack(context, matrix.local, ghost_rows);
  const Array<Index> new_numbers(context, matrix.column_map.size());
  launch(context, static_cast<Index>(new_numbers.size()),
         LocalizeColumns{numbering(matrix.columns, local.column_map), matrix.column_map, new_numbers});
  launch(context, matrix.local.rows, RenumberGhosts{all.view(), owned, new_numbers, 0});
  return {matrix.rows, matrix.columns, all, local.column_map};
}

}  // namespace cairn
