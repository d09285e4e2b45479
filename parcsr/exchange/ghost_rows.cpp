#include "parcsr/exchange/ghost_rows.hpp"

#include <algorithm>
#include <limits>

#include "device/scan.hpp"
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

ArrivedRows unpack(Context& context, const TravellingEntry* entries, const std::vector<Index>& offsets,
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

struct PackedRows {
  std::vector<Index> lengths, offsets;
  std::shared_ptr<TravellingEntry> entries;
};

// They are packed before the host knows their lengths, so that one wait brings both. On return the stream is idle.
PackedRows pack(Context& context, const LeavingRows& rows, Index count, double likely_length, ColumnNumbering columns) {
  const Array<Index> offsets(context, count);
  launch(context, count, MeasureLeavingRows{rows, offsets});
  const Readout<Index> lengths(context, offsets);
  exclusive_scan(context, offsets, count);

  PackedRows packed;
  const auto pack_into = [&](Index room) {
    packed.entries.reset();
    packed.entries = message_box<TravellingEntry>(context, room);
    launch(context, count, PackLeavingRows{rows, columns, offsets, packed.entries.get(), room});
    context.runtime().synchronize();
  };
  const auto likely = static_cast<Index>(std::min<double>(likely_length * count, std::numeric_limits<Index>::max()));
  pack_into(likely);
  packed.lengths = lengths.get(context);
  packed.offsets = offsets_of(packed.lengths);
  if (packed.offsets.back() > likely) pack_into(packed.offsets.back());
  return packed;
}

}  // namespace

// The host needs the lengths at both ends to cut the entries into messages, so it trades those itself.
ArrivedRows send_rows(Context& context, const Route& route, const LeavingRows& rows, double likely_length,
                      const Partition& partition, const Array<GlobalIndex>& column_map) {
  PackedRows packed = pack(context, rows, route.outgoing(), likely_length, numbering(partition, column_map));
  std::vector<Index> lengths(route.incoming());
  context.ranks().exchange(packed.lengths.data(), route.sends(), lengths.data(), route.receives(), sizeof(Index));
  const std::vector<Index> offsets = offsets_of(lengths);

  const Route of_entries = route.for_entries(packed.offsets, offsets);
  const std::shared_ptr<TravellingEntry> entries = message_box<TravellingEntry>(context, offsets.back());
  context.ranks().exchange(packed.entries.get(), of_entries.sends(), entries.get(), of_entries.receives(),
                           sizeof(TravellingEntry));
  packed.entries.reset();
  ArrivedRows arrived = unpack(context, entries.get(), offsets, partition, column_map);
  arrived.entries_sent = packed.offsets.back();
  return arrived;
}

ArrivedRows fetch_ghost_rows(Context& context, const JoinedCsr& matrix, const Halo& halo) {
  if (halo.is_idle()) return {{}, matrix.column_map};
  const double likely_length = matrix.local.in_fours ? 4 : 1.25 * matrix.local.mean_length() + 1;
  ArrivedRows arrived = send_rows(context, halo.route(), {matrix.local, halo.sent(), 0}, likely_length, matrix.columns,
                                  matrix.column_map);
  sort_rows(context, arrived.rows);
  return arrived;
}

JoinedCsr with_ghost_rows(Context& context, const JoinedCsr& matrix, const Halo& halo) {
  const ArrivedRows arrived = fetch_ghost_rows(context, matrix, halo);
  if (halo.ghosts() == 0) return matrix;
  const Csr all = (matrix.local.in_packed_fours() ? stack_fours : stack)(context, matrix.local, arrived.rows);
  Csr own = first_rows(all, matrix.local.rows, matrix.local.nonzeros);
  renumber_ghosts(context, matrix.columns, matrix.column_map, arrived.column_map, own);
  return {matrix.rows, matrix.columns, all, arrived.column_map};
}

}  // namespace cairn
