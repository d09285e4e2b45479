// The calls that make a matrix or change it.
#include <array>

#include "plugins/amgx_api/matrix.hpp"

using namespace cairn::amgx;

struct AMGX_distribution_handle_struct {
  const int* owners = nullptr;
  const void* first_rows = nullptr;
  cairn_type column_type = CAIRN_INT64;
};

namespace {

void upload_global(AMGX_matrix_handle matrix, int global_rows, CallerRows given,
                   const AMGX_distribution_handle_struct& distribution) {
  const Group& group = required(matrix, "matrix").mode.all;
  const Numbers offsets = group.ranks->row_offsets(given.rows);
  Renumbering renumber;
  group.ranks->together([&] {
    if (offsets.back() != global_rows)
      refuse("the ranks upload ", offsets.back(), " rows between them, and not ", global_rows);
    if (distribution.owners != nullptr) renumber = from_owners(offsets, distribution.owners);
    if (distribution.first_rows == nullptr) return;
    const int rank = group.ranks->rank();
    const std::int64_t first = distribution.column_type == CAIRN_INT32
                                   ? static_cast<const int*>(distribution.first_rows)[rank]
                                   : static_cast<const std::int64_t*>(distribution.first_rows)[rank];
    if (first != offsets[rank])
      refuse("the partition offset is ", first, ", but the ranks before this one upload ", offsets[rank], " rows");
  });
  given.column_type = distribution.column_type;
  matrix->upload(group, given, renumber);
}

// `maps(k, neighbour)` fills in the lists of neighbour k.
template <class Maps>
void set_halo(AMGX_matrix_handle matrix, int count, const int* ranks, const Maps& maps) {
  const int size = required(matrix, "matrix").mode.all.ranks->size();
  if (count < 0) refuse("there cannot be ", count, " neighbours");
  Halo halo(count);
  for (int k = 0; k < count; ++k) {
    halo[k].rank = (&required(ranks, "neighbours"))[k];
    if (halo[k].rank < 0 || halo[k].rank >= size)
      refuse("neighbour ", halo[k].rank, " is not one of the ", size, " ranks");
    maps(k, halo[k]);
  }
  matrix->halo = std::move(halo);
}

std::vector<int> read_map(const int* map, int size) {
  if (size < 0) refuse("a map cannot have ", size, " entries");
  return read_array<int>(map, size, "maps");
}

}  // namespace

AMGX_RC AMGX_matrix_create(AMGX_matrix_handle* matrix, AMGX_resources_handle resources, AMGX_Mode mode) {
  return guard(__func__, [&] {
    AMGX_matrix_handle& result = required(matrix, "matrix");
    result = new AMGX_matrix_handle_struct{Mode(resources, mode)};
  });
}

AMGX_RC AMGX_matrix_destroy(AMGX_matrix_handle matrix) {
  delete matrix;
  return AMGX_RC_OK;
}

AMGX_RC AMGX_matrix_upload_all(AMGX_matrix_handle matrix, int rows, int entries, int block_height, int block_width,
                               const int* offsets, const int* columns, const void* values, const void* diagonal) {
  return guard(__func__, [&] {
    const CallerRows given = {rows, entries, block_height, block_width, offsets, columns, values, diagonal};
    const Mode& mode = required(matrix, "matrix").mode;
    if (!matrix->halo || mode.all.ranks->size() == 1) return matrix->upload(mode.alone, given, {});
    matrix->upload(mode.all, given, from_halo(*mode.all.ranks, rows, *matrix->halo));
  });
}

AMGX_RC AMGX_matrix_comm_from_maps_one_ring(AMGX_matrix_handle matrix, int /*halo_depth*/, int neighbour_count,
                                            const int* neighbours, const int* send_sizes, const int** send_maps,
                                            const int* receive_sizes, const int** receive_maps) {
  return guard(__func__, [&] {
    set_halo(matrix, neighbour_count, neighbours, [&](int k, Neighbour& neighbour) {
      if (!send_sizes || !send_maps || !receive_sizes || !receive_maps) refuse("a map or its sizes are NULL");
      neighbour.sent = read_map(send_maps[k], send_sizes[k]);
      neighbour.received = read_map(receive_maps[k], receive_sizes[k]);
    });
  });
}

AMGX_RC AMGX_matrix_comm_from_maps(AMGX_matrix_handle matrix, int /*halo_depth*/, int rings, int neighbour_count,
                                   const int* neighbours, const int* send_offsets, const int* send_maps,
                                   const int* receive_offsets, const int* receive_maps) {
  return guard(__func__, [&] {
    if (rings != 1) throw Failure(AMGX_RC_NOT_IMPLEMENTED, "give the maps of one ring, and not of ", rings);
    set_halo(matrix, neighbour_count, neighbours, [&](int k, Neighbour& neighbour) {
      if (!send_offsets || !send_maps || !receive_offsets || !receive_maps) refuse("a map or its offsets are NULL");
      neighbour.sent = read_map(send_maps + send_offsets[k], send_offsets[k + 1] - send_offsets[k]);
      neighbour.received = read_map(receive_maps + receive_offsets[k], receive_offsets[k + 1] - receive_offsets[k]);
    });
  });
}

AMGX_RC AMGX_matrix_upload_all_global(AMGX_matrix_handle matrix, int global_rows, int rows, int entries,
                                      int block_height, int block_width, const int* offsets, const void* columns,
                                      const void* values, const void* diagonal, int /*halo_depth*/, int /*rings*/,
                                      const int* owners) {
  return guard(__func__, [&] {
    upload_global(matrix, global_rows, {rows, entries, block_height, block_width, offsets, columns, values, diagonal},
                  {owners, nullptr, CAIRN_INT64});
  });
}

AMGX_RC AMGX_matrix_upload_all_global_32(AMGX_matrix_handle matrix, int global_rows, int rows, int entries,
                                         int block_height, int block_width, const int* offsets, const void* columns,
                                         const void* values, const void* diagonal, int /*halo_depth*/, int /*rings*/,
                                         const int* owners) {
  return guard(__func__, [&] {
    upload_global(matrix, global_rows, {rows, entries, block_height, block_width, offsets, columns, values, diagonal},
                  {owners, nullptr, CAIRN_INT32});
  });
}

AMGX_RC AMGX_matrix_upload_distributed(AMGX_matrix_handle matrix, int global_rows, int rows, int entries,
                                       int block_height, int block_width, const int* offsets, const void* columns,
                                       const void* values, const void* diagonal,
                                       AMGX_distribution_handle distribution) {
  return guard(__func__, [&] {
    upload_global(matrix, global_rows, {rows, entries, block_height, block_width, offsets, columns, values, diagonal},
                  required(distribution, "distribution"));
  });
}

AMGX_RC AMGX_matrix_replace_coefficients(AMGX_matrix_handle matrix, int rows, int entries, const void* values,
                                         const void* diagonal) {
  return guard(__func__, [&] {
    Matrix& a = required(matrix, "matrix").uploaded();
    a.group.ranks->together([&] {
      if (rows == a.rows && entries == a.entries) return;
      refuse("the matrix has ", a.rows, " rows and ", a.entries, " entries, and not ", rows, " and ", entries);
    });
    if (a.group.ranks->max(values != nullptr || diagonal != nullptr ? 1 : 0) > 0)
      a.replace(matrix->mode, values, diagonal);
  });
}

AMGX_RC AMGX_matrix_attach_geometry(AMGX_matrix_handle matrix, double* x, double* y, double* z, int rows) {
  return guard(__func__, [&] {
    Matrix& a = required(matrix, "matrix").uploaded();
    if (a.block_size != (z != nullptr ? 3 : 2)) return;
    if (rows != a.rows) refuse("the matrix has ", a.rows, " rows, and not ", rows);
    std::vector<const double*> axes{x, y, z};
    axes.resize(a.block_size);
    a.attach_geometry(matrix->mode, axes);
  });
}

AMGX_RC AMGX_distribution_create(AMGX_distribution_handle* distribution, AMGX_config_handle /*config*/) {
  return guard(__func__, [&] {
    AMGX_distribution_handle& result = required(distribution, "distribution");
    result = new AMGX_distribution_handle_struct;
  });
}

AMGX_RC AMGX_distribution_destroy(AMGX_distribution_handle distribution) {
  delete distribution;
  return AMGX_RC_OK;
}

AMGX_RC AMGX_distribution_set_partition_data(AMGX_distribution_handle distribution, AMGX_DIST_PARTITION_INFO kind,
                                             const void* data) {
  return guard(__func__, [&] {
    required(distribution, "distribution").owners =
        kind == AMGX_DIST_PARTITION_VECTOR ? static_cast<const int*>(data) : nullptr;
    distribution->first_rows = kind == AMGX_DIST_PARTITION_OFFSETS ? data : nullptr;
  });
}

AMGX_RC AMGX_distribution_set_32bit_colindices(AMGX_distribution_handle distribution, int narrow) {
  return guard(__func__,
               [&] { required(distribution, "distribution").column_type = narrow != 0 ? CAIRN_INT32 : CAIRN_INT64; });
}
