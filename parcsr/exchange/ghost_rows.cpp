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

ArrivedRows unpack(Context& context, const Array<TravellingEntry>& entries, const std::vector<Index>& offsets,
                   const Partition& partition, const Array<GlobalIndex>& known_ghosts) {
  const Index count = offsets.back();
  ArrivedRows arrived{Csr::with_offsets(context, 0, count, upload(context, offsets)), known_ghosts};
  if (count > 0) {
    const Array<GlobalIndex> columns(context, checked_index(count + known_ghosts.size(), "entries of ghost rows"));
    launch(context, count, UnpackEntries{entries, columns, arrived.rows.values});
    copy(context, known_ghosts.data(), known_ghosts.size(), columns.data() + count);
    arrived.column_map = ghosts_among(context, partition, clone(context, columns));
    launch(context, count, LocalizeColumns{numbering(partition, arrived.column_map), columns, arrived.rows.columns});
  }
  arrived.rows.width = checked_index(partition.local_size() + arrived.column_map.size(), "columns");
  return arrived;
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
  ArrivedRows arrived = unpack(context, entries, arriving, partition, column_map);
  arrived.entries_sent = leaving.back();
  return arrived;
}

JoinedCsr with_ghost_rows(Context& context, const JoinedCsr& matrix, const Halo& halo) {
  if (halo.is_idle()) return matrix;
  const ArrivedRows arrived =
      send_rows(context, halo.route(), {matrix.local.view(), halo.sent(), 0}, matrix.columns, matrix.column_map);
  if (halo.ghosts() == 0) return matrix;
  sort_rows(context, arrived.rows);
  const Csr all = stack(context, matrix.local, arrived.rows);
  Csr own = first_rows(all, matrix.local.rows, matrix.local.nonzeros);
  renumber_ghosts(context, matrix.columns, matrix.column_map, arrived.column_map, own);
  return {matrix.rows, matrix.columns, all, arrived.column_map};
}

}  // namespace cairn
