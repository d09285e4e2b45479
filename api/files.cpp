#include "api/handles.hpp"
#include "parcsr/assembly.hpp"
#include "parcsr/caller_arrays.hpp"
#include "parcsr/matrix_market.hpp"

using namespace cairn;

cairn_status cairn_matrix_read(cairn_context* context, const char* path, int block_size, cairn_matrix** matrix) {
  return guard(context, [&](Context& on) {
    on.ranks().together([&] {
      require_output(matrix, "matrix");
      require(path, "path");
    });
    const FileEntries own = read_matrix_file(on.ranks(), path, block_size);
    const CooInput input = {static_cast<Count>(own.values.size()), own.rows.data(), own.columns.data(),
                            own.values.data()};
    *matrix = new cairn_matrix(*context, assemble_coo(on, {own.local_rows, own.local_columns}, input).matrix);
  });
}

cairn_status cairn_vector_read(cairn_context* context, const char* path, int64_t local_size, cairn_vector** vector) {
  return guard(context, [&](Context& on) {
    on.ranks().together([&] {
      require_output(vector, "vector");
      require(path, "path");
      checked_size(local_size, "vector entries");
    });
    const std::vector<double> own = read_vector_file(on.ranks(), path, static_cast<Index>(local_size));
    Array<double> values;
    on.ranks().together([&] { values = upload(on, own); });
    *vector = new cairn_vector(*context, values);
  });
}

cairn_status cairn_vector_write(const cairn_vector* vector, const char* path) {
  return guard(vector, [&](Context& on) {
    std::vector<double> own;
    on.ranks().together([&] {
      require(path, "path");
      own = download(on, vector->values);
    });
    write_vector_file(on.ranks(), path, own);
  });
}
