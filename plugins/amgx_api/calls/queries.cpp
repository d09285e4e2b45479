// The calls that look at a matrix.
#include <algorithm>
#include <cmath>
#include <utility>

#include "plugins/amgx_api/matrix.hpp"

using namespace cairn::amgx;

namespace {

std::vector<double> take_diagonal(const Matrix& a, HostRows& rows) {
  const HostRows whole = std::exchange(rows, {});
  const std::int64_t area = std::int64_t{a.block_size} * a.block_size;
  std::vector<double> diagonal;
  for (int row = 0; row < a.rows; ++row) {
    for (int k = whole.offsets[row]; k < whole.offsets[row + 1]; ++k) {
      const bool on_diagonal = whole.columns[k] == a.first_row + row;
      std::copy_n(&whole.values[k * area], area, std::back_inserter(on_diagonal ? diagonal : rows.values));
      if (!on_diagonal) rows.columns.push_back(whole.columns[k]);
    }
    rows.offsets.push_back(static_cast<int>(rows.columns.size()));
  }
  return diagonal;
}

bool is_diagonally_dominant(const Matrix& a) {
  const HostRows rows = a.download();
  const std::int64_t side = a.block_size;
  for (std::int64_t line = 0; line < a.size(); ++line) {
    const std::int64_t row = line / side, i = line % side;
    double excess = 0;
    for (std::int64_t k = rows.offsets[row] * side; k < rows.offsets[row + 1] * side; ++k) {
      const double magnitude = std::abs(rows.values[(k / side * side + i) * side + k % side]);
      excess += rows.columns[k / side] == a.first_row + row && k % side == i ? magnitude : -magnitude;
    }
    if (excess < 0) return false;
  }
  return true;
}

int on_all_ranks(const Matrix& a, bool holds) { return a.group.ranks->max(holds ? 0 : 1) == 0 ? 1 : 0; }

}  // namespace

AMGX_RC AMGX_matrix_get_size(AMGX_matrix_handle matrix, int* rows, int* block_height, int* block_width) {
  return guard(__func__, [&] {
    const Matrix* a = required(matrix, "matrix").matrix.get();
    required(rows, "rows") = a != nullptr ? a->rows : 0;
    required(block_height, "block_height") = required(block_width, "block_width") = a != nullptr ? a->block_size : 1;
  });
}

AMGX_RC AMGX_matrix_get_nnz(AMGX_matrix_handle matrix, int* entries) {
  return guard(__func__,
               [&] { required(entries, "entries") = required(matrix, "matrix").matrix ? matrix->matrix->entries : 0; });
}

AMGX_RC AMGX_matrix_download_all(AMGX_matrix_handle matrix, int* offsets, int* columns, void* values, void** diagonal) {
  return guard(__func__, [&] {
    const Matrix& a = required(matrix, "matrix").uploaded();
    const Precision precision = matrix->mode.matrices;
    HostRows rows = a.download();
    reorder_blocks(matrix->mode, rows);
    if (diagonal != nullptr) *diagonal = nullptr;
    if (a.has_separate_diagonal()) {
      void*& result = required(diagonal, "diagonal");
      result = precision.give(take_diagonal(a, rows));
    }
    write_array<int>(rows.offsets, offsets, "offsets");
    write_array<int>(rows.columns, columns, "columns");
    precision.write(rows.values, values, "values");
  });
}

AMGX_RC AMGX_matrix_vector_multiply(AMGX_matrix_handle matrix, AMGX_vector_handle x, AMGX_vector_handle y) {
  return guard(__func__, [&] {
    const Matrix& a = required(matrix, "matrix").uploaded();
    Vector input, output;
    a.group.ranks->together([&] {
      matrix->mode.require_same(required(x, "x").mode);
      matrix->mode.require_same(required(y, "y").mode);
      input = a.view(*x, "x");
      y->resize(a.rows, a.block_size);
      output = a.view(*y, "y");
    });
    check(cairn_matrix_apply(a.handle.get(), input.get(), output.get()));
    check(cairn_context_synchronize(a.group.context.get()));
  });
}

AMGX_RC AMGX_matrix_check_symmetry(AMGX_matrix_handle matrix, int* symmetric_pattern, int* symmetric) {
  return guard(__func__, [&] {
    const Matrix& a = required(matrix, "matrix").uploaded();
    const cairn::Owned<cairn_matrix> transpose(get<cairn_matrix*>(cairn_matrix_transpose, a.handle.get()));
    const HostRows rows = a.download(), columns = a.download(transpose.get());
    const bool same_pattern = rows.offsets == columns.offsets && rows.columns == columns.columns;
    required(symmetric_pattern, "symmetric_pattern") = on_all_ranks(a, same_pattern);
    required(symmetric, "symmetric") = on_all_ranks(a, same_pattern && rows.values == columns.values);
  });
}

AMGX_RC AMGX_matrix_check_diag_dominant(AMGX_matrix_handle matrix, int* dominant) {
  return guard(__func__, [&] {
    const Matrix& a = required(matrix, "matrix").uploaded();
    required(dominant, "dominant") = on_all_ranks(a, is_diagonally_dominant(a));
  });
}
