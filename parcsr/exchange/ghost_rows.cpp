#include "parcsr/exchange/ghost_rows.hpp"

#include "parcsr/par_csr_kernels.hpp"
#include "sparse/transpose.hpp"

namespace cairn {
namespace {

std::vector<Index> offsets_of(const std::vector<Index>& lengths) {
  std::vector<Index> offsets{0};
  for (const Index length : lengths)
    offsets.push_back(checked_index(Count{offsets.back()} + length, "entries of ghost rows"));
  return offsets;
}

}  // namespace

// The host needs the lengths at both ends to cut the entries into messages, so it trades those itself.
ArrivedRows send_rows(Context& context, const Route& route, const LeavingRows& rows, const Partition& partition,
                      const Array<GlobalIndex>& column_map) {
  const Array<Index> measured(context, route.outgoing());
  launch(context, route.outgoing(), MeasureLeavingRows{rows, measured});
  const std::vector<Index> leaving_lengths = download(context, measured);
  std::vector<Index> arriving_lengths(route.incoming());
  context.ranks().exchange(leaving_lengths.data(), route.sends(), arriving_lengths.data(), route.receives(),
                           sizeof(Index));
  const std::vector<Index> leaving = offsets_of(leaving_lengths), arriving = offsets_of(arriving_lengths);

  const Array<TravellingEntry> packed(context, leaving.back());
  launch(context, route.outgoing(),
         PackLeavingRows{rows, numbering(partition, column_map), upload(context, leaving), packed});
  const Array<TravellingEntry> entries = route.for_entries(leaving, arriving).send(context, packed);
  ArrivedRows arrived{Csr::with_offsets(context, 0, arriving.back(), upload(context, arriving)),
                      {context, arriving.back()}};
  launch(context, arriving.back(), UnpackEntries{entries, arrived.columns, arrived.rows.values});
  return arrived;
}

JoinedCsr with_ghost_rows(Context& context, const JoinedCsr& matrix, const Halo& halo) {
  if (context.ranks().alone()) return matrix;
  auto [ghost_rows, columns] =
      send_rows(context, halo.route(), {matrix.local.view(), halo.sent(), 0}, matrix.columns, matrix.column_map);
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
