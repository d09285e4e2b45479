// The calls that read a system from a file.
#include "plugins/amgx_api/host_system.hpp"

using namespace cairn::amgx;

namespace {

HostSystem read(const Mode& mode, const Ranks& ranks, const char* path, const Partition& partition) {
  std::optional<HostSystem> system;
  ranks.together([&] { system.emplace(ranks, path, partition, mode.settings.rhs_from_row_sums); });
  return std::move(system).value();
}

// Any of the three handles may be NULL.
void read_into(AMGX_matrix_handle matrix, AMGX_vector_handle b, AMGX_vector_handle x, Group Backend::*which,
               const char* path, const Partition& partition) {
  const Mode& mode = matrix != nullptr ? matrix->mode : required(b != nullptr ? b : x, "matrix").mode;
  const Group& group = mode.*which;
  HostSystem system = read(mode, *group.ranks, path, partition);
  const Numbers offsets = group.ranks->row_offsets(system.rows.rows());
  group.ranks->together([&] {
    if (b != nullptr) b->assign(system.b, system.rows.block_size);
    if (x != nullptr) x->assign(system.x, system.rows.block_size);
  });
  if (matrix != nullptr) matrix->upload(group, std::move(system.rows), from_owners(offsets, system.owners.data()));
}

// Where the caller wants all of a system but its columns.
struct Outputs {
  void fill(const Mode& mode, HostSystem& system) const {
    reorder_blocks(mode, system.rows);
    required(rows, "rows") = system.rows.rows();
    required(entries, "entries") = system.rows.entries();
    required(block_height, "block_height") = required(block_width, "block_width") = system.rows.block_size;
    required(offsets, "offsets") = give_array<int>(system.rows.offsets);
    required(values, "values") = mode.matrices.give(system.rows.values);
    required(diagonal, "diagonal") = nullptr;
    required(b, "b") = mode.vectors.give(system.b);
    required(x, "x") = mode.vectors.give(system.x);
  }

  int *rows, *entries, *block_height, *block_width, **offsets;
  void **values, **diagonal, **b, **x;
};

void give_maps(const Halo& halo, std::vector<int> Neighbour::*list, int** sizes, int*** maps) {
  std::vector<std::size_t> lengths;
  std::vector<int*> arrays;
  for (const Neighbour& neighbour : halo) {
    lengths.push_back((neighbour.*list).size());
    arrays.push_back(give_array<int>(neighbour.*list));
  }
  required(sizes, "sizes") = give_array<int>(lengths);
  required(maps, "maps") = give_array<int*>(arrays);
}

}  // namespace

AMGX_RC AMGX_read_system(AMGX_matrix_handle matrix, AMGX_vector_handle b, AMGX_vector_handle x, const char* path) {
  return guard(__func__, [&] { read_into(matrix, b, x, &Backend::alone, path, {}); });
}

AMGX_RC AMGX_read_system_distributed(AMGX_matrix_handle matrix, AMGX_vector_handle b, AMGX_vector_handle x,
                                     const char* path, int /*halo_depth*/, int parts, const int* part_sizes,
                                     int owner_count, const int* owners) {
  return guard(__func__, [&] {
    read_into(matrix, b, x, &Backend::all, path, {parts, part_sizes, owner_count, owners});
  });
}

AMGX_RC AMGX_read_system_global(int* rows, int* entries, int* block_height, int* block_width, int** offsets,
                                void** columns, void** values, void** diagonal, void** b, void** x,
                                AMGX_resources_handle resources, AMGX_Mode mode, const char* path, int /*halo_depth*/,
                                int parts, const int* part_sizes, int owner_count, const int* owners) {
  return guard(__func__, [&] {
    const Mode on(resources, mode);
    HostSystem system = read(on, *on.all.ranks, path, {parts, part_sizes, owner_count, owners});
    Outputs{rows, entries, block_height, block_width, offsets, values, diagonal, b, x}.fill(on, system);
    required(columns, "columns") = give_array<std::int64_t>(system.rows.columns);
  });
}

AMGX_RC AMGX_read_system_maps_one_ring(int* rows, int* entries, int* block_height, int* block_width, int** offsets,
                                       int** columns, void** values, void** diagonal, void** b, void** x,
                                       int* neighbour_count, int** neighbours, int** send_sizes, int*** send_maps,
                                       int** receive_sizes, int*** receive_maps, AMGX_resources_handle resources,
                                       AMGX_Mode mode, const char* path, int /*halo_depth*/, int parts,
                                       const int* part_sizes, int owner_count, const int* owners) {
  return guard(__func__, [&] {
    const Mode on(resources, mode);
    HostSystem system = read(on, *on.all.ranks, path, {parts, part_sizes, owner_count, owners});
    const Halo halo = system.localize();
    Outputs{rows, entries, block_height, block_width, offsets, values, diagonal, b, x}.fill(on, system);
    required(columns, "columns") = give_array<int>(system.rows.columns);
    std::vector<int> ranks;
    for (const Neighbour& neighbour : halo) ranks.push_back(neighbour.rank);
    required(neighbour_count, "neighbour_count") = static_cast<int>(ranks.size());
    required(neighbours, "neighbours") = give_array<int>(ranks);
    give_maps(halo, &Neighbour::sent, send_sizes, send_maps);
    give_maps(halo, &Neighbour::received, receive_sizes, receive_maps);
  });
}

AMGX_RC AMGX_free_system_maps_one_ring(int* offsets, int* columns, void* values, void* diagonal, void* b, void* x,
                                       int neighbour_count, int* neighbours, int* send_sizes, int** send_maps,
                                       int* receive_sizes, int** receive_maps) {
  for (int** maps : {send_maps, receive_maps}) {
    for (int k = 0; maps != nullptr && k < neighbour_count; ++k) std::free(maps[k]);
  }
  for (void* array : std::initializer_list<void*>{offsets, columns, values, diagonal, b, x, neighbours, send_sizes,
                                                  send_maps, receive_sizes, receive_maps}) {
    std::free(array);
  }
  return AMGX_RC_OK;
}
