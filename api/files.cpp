#include "api/solver_handle.hpp"
#include "api/vector_list.hpp"
#include "io/file_output.hpp"
#include "parcsr/assembly/assembly.hpp"
#include "parcsr/assembly/caller_arrays.hpp"
#include "utilities/agreement.hpp"

using namespace cairn;

namespace {

cairn_status write_vectors(int count, cairn_vector* const* vectors, const char* path, bool is_complex) {
  return collective(count > 0 && vectors != nullptr ? vectors[0] : nullptr, [&](Context& on) {
    HostVectors columns;
    on.ranks().together([&] {
      require(path, "path");
      for (const auto& array : vector_list(*vectors[0], count, vectors, "vectors")) {
        if (is_complex && array.size() % 2 != 0) {
          throw Error(Status::invalid_input, "a complex vector has pairs of entries, not ", array.size());
        }
        columns.push_back(download(on, array));
      }
    });
    require_agreement(on.ranks(), count, "the number of vectors");
    write_vector_file(on.ranks(), path, columns, is_complex);
  });
}

}  // namespace

cairn_status cairn_matrix_read(cairn_context* context, const char* path, int block_size, cairn_matrix** matrix) {
  return collective(context, [&](Context& on) {
    on.ranks().together([&] {
      require_output(matrix, "matrix");
      require(path, "path");
    });
    const FileEntries own = read_matrix_file(on.ranks(), path, block_size);
    const CooInput input = {static_cast<Count>(own.values.size()), own.rows.data(), own.columns.data(),
                            own.values.data()};
    *matrix = new cairn_matrix(*context, assemble_coo(on, {own.local_rows, own.local_columns}, input).matrix);
    (*matrix)->block_size = own.block_size;
    (*matrix)->is_complex = own.is_complex;
  });
}

cairn_status cairn_vector_read_many(cairn_context* context, const char* path, int64_t local_size, int capacity,
                                    cairn_vector** vectors, int* count) {
  return collective(context, [&](Context& on) {
    on.ranks().together([&] {
      *require(count, "count") = 0;
      if (capacity < 1) throw Error(Status::invalid_input, "capacity is ", capacity, ", but must be at least 1");
      require_output(vectors, capacity == 1 ? "vector" : "vectors");
      require(path, "path");
      checked_size(local_size, "vector entries");
    });
    const HostVectors columns =
        read_vector_file(on.ranks(), path, static_cast<Index>(local_size), capacity, file_piece_bytes,
                         [&](Count values) { on.pool().require_room(values * sizeof(double)); });
    std::vector<std::unique_ptr<cairn_vector>> made;
    on.ranks().together([&] {
      for (const auto& column : columns) made.push_back(std::make_unique<cairn_vector>(*context, upload(on, column)));
    });
    for (auto& vector : made) vectors[(*count)++] = vector.release();
  });
}

cairn_status cairn_vector_read(cairn_context* context, const char* path, int64_t local_size, cairn_vector** vector) {
  int count = 0;
  return cairn_vector_read_many(context, path, local_size, 1, vector, &count);
}

cairn_status cairn_vector_write_many(int count, cairn_vector* const* vectors, const char* path) {
  return write_vectors(count, vectors, path, false);
}

cairn_status cairn_vector_write_complex(int count, cairn_vector* const* vectors, const char* path) {
  return write_vectors(count, vectors, path, true);
}

cairn_status cairn_vector_write(const cairn_vector* vector, const char* path) {
  auto* const only = const_cast<cairn_vector*>(vector);
  return cairn_vector_write_many(1, &only, path);
}

cairn_status cairn_solver_dump(cairn_solver* solver, const cairn_matrix* matrix, const cairn_vector* b,
                               const cairn_vector* x, const char* folder) {
  return collective(solver, [&](Context& on) {
    on.ranks().together([&] {
      require_sibling(*solver, matrix, "matrix");
      if (*require(folder, "folder") == '\0') throw Error(Status::invalid_input, "the folder's name is empty");
    });
    require_on_all_or_none(*solver, b, "b");
    require_on_all_or_none(*solver, x, "x");
    solver->solver.dump(folder, *matrix->matrix, values_of(b), values_of(x));
  });
}
