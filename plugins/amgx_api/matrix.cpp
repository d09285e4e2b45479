#include "plugins/amgx_api/matrix.hpp"

#include <algorithm>
#include <utility>

namespace cairn::amgx {
namespace {

// The caller's array where Cairn can reach it, or else a copy on the host.
class Reachable {
 public:
  Reachable(const Mode& mode, const void* data, cairn_type type, std::int64_t size)
      : array{data, type, memory_of(data)} {
    if (mode.reaches(array.memory)) return;
    copy_ = read_array<char>(data, size * (type == CAIRN_INT32 || type == CAIRN_FLOAT ? 4 : 8), "array");
    array = {copy_.data(), type, CAIRN_MEMORY_HOST};
  }

  cairn_array array;

 private:
  std::vector<char> copy_;
};

void check_sizes(const CallerRows& given) {
  if (given.block_height != given.block_width || given.block_height < 1) {
    throw Failure(AMGX_RC_NOT_SUPPORTED_BLOCKSIZE, "blocks must be square, and not ", given.block_height, " x ",
                  given.block_width);
  }
  if (given.rows < 0 || given.entries < 0)
    refuse("a matrix cannot have ", given.rows, " rows and ", given.entries, " entries");
  const int last = read_array<int>(&required(given.offsets, "offsets") + given.rows, 1, "offsets").front();
  if (last > given.entries) refuse("the row offsets end at ", last, ", but there are ", given.entries, " entries");
}

Numbers read_columns(const CallerRows& given) {
  if (given.column_type == CAIRN_INT64) return read_array<std::int64_t>(given.columns, given.entries, "columns");
  return read_array<int, std::int64_t>(given.columns, given.entries, "columns");
}

}  // namespace

void reorder_blocks(const Mode& mode, HostRows& rows) {
  if (!mode.settings.blocks_by_columns) return;
  const std::int64_t side = rows.block_size;
  for (auto block = rows.values.begin(); block != rows.values.end(); block += side * side) {
    for (int i = 0; i < side; ++i) {
      for (int j = 0; j < i; ++j) std::swap(block[i * side + j], block[j * side + i]);
    }
  }
}

// Arrays go to Cairn as they are, but for columns that need new numbers and rows that need their diagonal.
Matrix::Matrix(const Mode& mode, Group on, const CallerRows& given, Precision precision, const Renumbering& renumber)
    : group(std::move(on)), rows(given.rows), entries(given.entries), block_size(given.block_height) {
  first_row = group.ranks->row_offsets(rows)[group.ranks->rank()];
  Numbers columns;
  std::vector<Reachable> arrays;
  group.ranks->together([&] {
    check_sizes(given);
    const bool new_columns = renumber || given.diagonal != nullptr;
    if (new_columns) columns = read_columns(given);
    if (renumber) renumber(columns);
    if (given.diagonal != nullptr) {
      merge_pattern(given, columns);
      merge_values(precision, given.values, given.diagonal);
    }
    arrays.emplace_back(mode, merged_ ? merged_->offsets.data() : given.offsets, CAIRN_INT32, rows + 1);
    arrays.emplace_back(mode, new_columns ? columns.data() : given.columns,
                        new_columns ? CAIRN_INT64 : given.column_type, entries);
    arrays.emplace_back(mode, merged_ ? merged_->values.data() : given.values,
                        merged_ ? CAIRN_DOUBLE : precision.type(), std::int64_t{entries} * block_size * block_size);
  });
  const cairn_layout layout = {size(), size(), 0, block_size,
                               mode.settings.blocks_by_columns ? CAIRN_BLOCKS_BY_COLUMN : CAIRN_BLOCKS_BY_ROW};
  const cairn_csr csr = {arrays[0].array, arrays[1].array, arrays[2].array};
  handle.reset(get<cairn_matrix*>(cairn_matrix_import_csr, group.context.get(), &layout, &csr));
}

void Matrix::merge_pattern(const CallerRows& given, Numbers& columns) {
  HostRows& merged = merged_.emplace();
  merged.offsets = read_array<int>(given.offsets, rows + 1, "offsets");
  if (merged.offsets[0] != 0 || !std::is_sorted(merged.offsets.begin(), merged.offsets.end()))
    refuse("the row offsets do not rise from 0");
  const Numbers apart = std::exchange(columns, {});
  for (int row = 0, begin = 0; row < rows; ++row) {
    const int end = merged.offsets[row + 1];
    columns.push_back(first_row + row);
    columns.insert(columns.end(), apart.begin() + std::exchange(begin, end), apart.begin() + end);
    merged.offsets[row + 1] = checked_index(static_cast<Count>(columns.size()), "entries");
  }
  merged.values.resize(columns.size() * block_size * block_size);
  if (entries > 0) required(static_cast<const char*>(given.values), "values");
}

void Matrix::merge_values(Precision precision, const void* values, const void* diagonal) {
  const std::int64_t area = std::int64_t{block_size} * block_size;
  const std::vector<double> on = precision.read(diagonal, diagonal == nullptr ? 0 : rows * area, "diagonal");
  const std::vector<double> off = precision.read(values, values == nullptr ? 0 : entries * area, "values");
  HostRows& merged = merged_.value();
  for (int row = 0; row < rows; ++row) {
    const std::int64_t begin = merged.offsets[row], others = merged.offsets[row + 1] - begin - 1;
    const auto place = merged.values.begin() + begin * area;
    if (!on.empty()) std::copy_n(on.begin() + row * area, area, place);
    if (!off.empty()) std::copy_n(off.begin() + (begin - row) * area, others * area, place + area);
  }
}

void Matrix::replace(const Mode& mode, const void* values, const void* diagonal) {
  std::optional<Reachable> source;
  group.ranks->together([&] {
    if (merged_) {
      merge_values(mode.matrices, values, diagonal);
      source.emplace(mode, merged_->values.data(), CAIRN_DOUBLE, 0);
    } else {
      if (diagonal != nullptr) refuse("the matrix was uploaded without a separate diagonal");
      source.emplace(mode, values, mode.matrices.type(), std::int64_t{entries} * block_size * block_size);
    }
  });
  check(cairn_matrix_import_values(handle.get(), &source.value().array, nullptr));
}

void Matrix::attach_geometry(const Mode& mode, const std::vector<const double*>& given) {
  std::vector<Vector> copies;
  for (const double* axis : given) {
    if (rows > 0) required(axis, "coordinates");
    const Reachable source(mode, axis, CAIRN_DOUBLE, rows);
    check(cairn_vector_import_values(copies.emplace_back(make_vector(mode.alone, rows)).get(), &source.array));
  }
  axes = std::move(copies);
}

// Blocks are full, so the first row of each holds the pattern of all its rows.
HostRows Matrix::download(const cairn_matrix* same_shape) const {
  HostRows blocks;
  blocks.block_size = block_size;
  group.ranks->together([&] {
    const auto count = get<std::int64_t>(cairn_matrix_get_size, same_shape, "local_nonzeros");
    Numbers offsets(size() + 1), columns(count);
    std::vector<double> values(count);
    check(cairn_matrix_get_csr(same_shape, offsets.data(), columns.data(), values.data(), 0, CAIRN_MEMORY_HOST));
    for (std::int64_t top = 0; top < size(); top += block_size) {
      for (std::int64_t k = 0; k < offsets[top + 1] - offsets[top]; k += block_size) {
        blocks.columns.push_back(columns[offsets[top] + k] / block_size);
        for (int i = 0; i < block_size; ++i) {
          std::copy_n(&values[offsets[top + i] + k], block_size, std::back_inserter(blocks.values));
        }
      }
      blocks.offsets.push_back(static_cast<int>(blocks.columns.size()));
    }
  });
  return blocks;
}

Vector Matrix::view(const AMGX_vector_handle_struct& vector, const char* name) const {
  if (!vector.values || vector.size() != size()) {
    refuse("the vector ", name, " has ", vector.size(), " values, but the matrix has ", size(), " rows");
  }
  return Vector(get<cairn_vector*>(cairn_vector_wrap, group.context.get(), size(),
                                   get<double*>(cairn_vector_get_array, vector.values.get())));
}

}  // namespace cairn::amgx

using namespace cairn::amgx;

Matrix& AMGX_matrix_handle_struct::uploaded() const {
  if (!matrix) refuse("the matrix has not been uploaded");
  return *matrix;
}

void AMGX_matrix_handle_struct::upload(const Group& group, const CallerRows& given, const Renumbering& renumber) {
  adopt(std::make_shared<Matrix>(mode, group, given, mode.matrices, renumber));
}

void AMGX_matrix_handle_struct::upload(const Group& group, HostRows rows, const Renumbering& renumber) {
  reorder_blocks(mode, rows);
  const CallerRows given = {rows.rows(),         rows.entries(),      rows.block_size,    rows.block_size,
                            rows.offsets.data(), rows.columns.data(), rows.values.data(), nullptr,
                            CAIRN_INT64};
  adopt(std::make_shared<Matrix>(mode, group, given, Precision{false}, renumber));
}

void AMGX_matrix_handle_struct::adopt(std::shared_ptr<Matrix> made) {
  made->latest = matrix ? matrix->latest : std::make_shared<std::weak_ptr<Matrix>>();
  *made->latest = made;
  matrix = std::move(made);
}
