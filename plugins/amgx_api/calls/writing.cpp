// The calls that write a system to a file.
#include <iomanip>
#include <sstream>

#include "io/text_file.hpp"
#include "plugins/amgx_api/matrix.hpp"

using namespace cairn::amgx;

namespace {

constexpr int exact_digits = 17;

std::string entry_lines(const Matrix& a, const HostRows& rows) {
  std::ostringstream text;
  text << std::setprecision(exact_digits);
  const int side = a.block_size;
  auto value = rows.values.begin();
  for (int row = 0; row < a.rows; ++row) {
    for (int block = rows.offsets[row]; block < rows.offsets[row + 1]; ++block) {
      for (int k = 0; k < side * side; ++k) {
        text << (a.first_row + row) * side + k / side + 1 << ' ' << rows.columns[block] * side + k % side + 1 << ' '
             << *value++ << '\n';
      }
    }
  }
  return text.str();
}

std::string value_lines(const Matrix& a, const AMGX_vector_handle_struct& vector) {
  std::ostringstream text;
  text << std::setprecision(exact_digits);
  if (vector.size() != a.size())
    refuse("a vector has ", vector.size(), " values, but the matrix has ", a.size(), " rows");
  for (const double value : download(vector.values.get(), a.size())) text << value << '\n';
  return text.str();
}

void write(const Matrix& a, AMGX_vector_handle b, AMGX_vector_handle x, const char* path) {
  const Ranks& ranks = *a.group.ranks;
  std::optional<cairn::WholeFileWriter> file;
  const auto on_first_rank = [&](const auto& work) {
    ranks.together([&] {
      if (ranks.rank() == 0) work();
    });
  };
  const auto append = [&](const std::string& head, const auto& own_lines) {
    std::string own;
    ranks.together([&] { own = (ranks.rank() == 0 ? head : "") + own_lines(); });
    for (int from = 0; from < ranks.size(); ++from) {
      const std::string text = ranks.fetch(own, from);
      on_first_rank([&] { file->write(text); });
    }
  };
  const auto is_given = [&](AMGX_vector_handle vector) {
    return ranks.max(vector != nullptr && vector->values ? 1 : 0) > 0;
  };
  const auto size = [&](const char* name) { return get<std::int64_t>(cairn_matrix_get_size, a.handle.get(), name); };

  const bool has_b = is_given(b), has_x = is_given(x);
  const HostRows rows = a.download();
  on_first_rank([&] { file.emplace(&required(path, "path")); });
  append(cairn::concatenate("%%MatrixMarket matrix coordinate real general\n%%AMGX ", a.block_size, ' ', a.block_size,
                            has_b ? " rhs" : "", has_x ? " solution" : "", '\n', size("rows"), ' ', size("rows"), ' ',
                            size("nonzeros"), '\n'),
         [&] { return entry_lines(a, rows); });
  if (has_b) append(cairn::concatenate(size("rows"), '\n'), [&] { return value_lines(a, required(b, "b")); });
  if (has_x) append(cairn::concatenate(size("rows"), '\n'), [&] { return value_lines(a, required(x, "x")); });
  on_first_rank([&] { file->commit(); });
}

}  // namespace

AMGX_RC AMGX_write_system(AMGX_matrix_handle matrix, AMGX_vector_handle b, AMGX_vector_handle x, const char* path) {
  return guard(__func__, [&] { write(required(matrix, "matrix").uploaded(), b, x, path); });
}

AMGX_RC AMGX_write_system_distributed(AMGX_matrix_handle matrix, AMGX_vector_handle b, AMGX_vector_handle x,
                                      const char* path, int /*halo_depth*/, int /*parts*/, const int* /*part_sizes*/,
                                      int /*owner_count*/, const int* /*owners*/) {
  return AMGX_write_system(matrix, b, x, path);
}
