#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

#include "plugins/hypre_api/ij.hpp"

using namespace cairn;
using namespace cairn::hypre_api;

namespace {

// Runs work(memory) for a call whose arguments from the second on are the runs and the values. `starts` is one of them
// only if `columns_position` leaves room for it. If the call is refused, the argument at fault gets the blame.
template <class Work>
void with_runs(Matrix& a, const cairn_runs& runs, const double* values, int columns_position, const Work& work) {
  if (not_negative(runs.count, 2) == 0) return;
  const cairn_memory memory =
      a.group().locate(a.location, {&argument(runs.rows, 4), runs.lengths, runs.starts, runs.columns, values});
  try {
    work(memory);
  } catch (const Error& error) {
    if (error.status() != Status::invalid_input) throw;
    for (HYPRE_Int k = 0; k < runs.count && memory == CAIRN_MEMORY_HOST; ++k) {
      if (runs.lengths != nullptr) not_negative(runs.lengths[k], 3);
      if (runs.starts != nullptr) not_negative(runs.starts[k], 5);
    }
    argument(runs.columns, columns_position), argument(values, columns_position + 1);
    throw;
  }
}

HYPRE_Int put(const char* call, cairn_update update, int columns_position, HYPRE_IJMatrix matrix,
              const cairn_runs& runs, const double* values) {
  return with_object(call, matrix, [&](Matrix& a) {
    with_runs(a, runs, values, columns_position, [&](cairn_memory memory) { a.put(update, runs, values, memory); });
  });
}

void get_entries(Matrix& a, const cairn_runs& runs, double* values, cairn_memory memory) {
  const HYPRE_Int length = runs.count > 1 || memory != CAIRN_MEMORY_HOST ? 0 : runs.lengths ? *runs.lengths : 1;
  if (length <= 0) return check(cairn_matrix_builder_get(a.builder(), &runs, values, memory));
  // A program that asks for one row is likely to walk through many.
  argument(runs.columns, 5), argument(values, 6);
  const Row row = a.row_on_host(a.rows().local(*runs.rows));
  for (HYPRE_Int k = 0; k < length; ++k) {
    const Index column = a.columns().global(runs.columns[k]);
    const auto place = std::lower_bound(row.columns, row.columns + row.length, column) - row.columns;
    values[k] = place < row.length && row.columns[place] == column ? row.values[place] : 0;
  }
}

// On entry, the lengths add up to the room in the other two arrays.
void get_whole_rows(Matrix& a, HYPRE_Int count, HYPRE_Int* lengths, const HYPRE_BigInt* rows, HYPRE_BigInt* columns,
                    double* values) {
  const cairn_memory memory = a.group().locate(
      a.location, {&argument(lengths, 3), &argument(rows, 4), &argument(columns, 5), &argument(values, 6)});
  std::vector<HYPRE_Int> rooms(count);
  (memory == CAIRN_MEMORY_HOST ? host_memory() : a.group().memory())
      .copy(rooms.data(), lengths, count * sizeof(HYPRE_Int));
  check(cairn_matrix_builder_get_rows(a.builder(), count, rows, lengths,
                                      std::accumulate(rooms.begin(), rooms.end(), Count{0}), columns, values, 0,
                                      memory));
}

}  // namespace

COMMON_IJ_CALLS(IJMatrix, matrix)

HYPRE_Int HYPRE_IJMatrixCreate(MPI_Comm comm, HYPRE_BigInt first_row, HYPRE_BigInt last_row, HYPRE_BigInt first_column,
                               HYPRE_BigInt last_column, HYPRE_IJMatrix* matrix) {
  return guard(__func__, [&] {
    create_on(comm, matrix, 6, [&](const auto&) {
      return Matrix(comm, inclusive(first_row, last_row), inclusive(first_column, last_column));
    });
  });
}

HYPRE_Int HYPRE_IJMatrixSetRowSizes(HYPRE_IJMatrix matrix, const HYPRE_Int* /*sizes*/) {
  return guard(__func__, [&] { argument(matrix, 1); });
}

HYPRE_Int HYPRE_IJMatrixSetDiagOffdSizes(HYPRE_IJMatrix matrix, const HYPRE_Int* /*own*/,
                                         const HYPRE_Int* /*foreign*/) {
  return guard(__func__, [&] { argument(matrix, 1); });
}

HYPRE_Int HYPRE_IJMatrixSetValues(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths, const HYPRE_BigInt* rows,
                                  const HYPRE_BigInt* columns, const HYPRE_Complex* values) {
  return put(__func__, CAIRN_UPDATE_SET, 5, matrix, {count, rows, lengths, nullptr, columns}, values);
}

HYPRE_Int HYPRE_IJMatrixAddToValues(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths,
                                    const HYPRE_BigInt* rows, const HYPRE_BigInt* columns,
                                    const HYPRE_Complex* values) {
  return put(__func__, CAIRN_UPDATE_ADD, 5, matrix, {count, rows, lengths, nullptr, columns}, values);
}

HYPRE_Int HYPRE_IJMatrixSetValues2(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths, const HYPRE_BigInt* rows,
                                   const HYPRE_Int* starts, const HYPRE_BigInt* columns, const HYPRE_Complex* values) {
  return put(__func__, CAIRN_UPDATE_SET, 6, matrix, {count, rows, lengths, starts, columns}, values);
}

HYPRE_Int HYPRE_IJMatrixAddToValues2(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths,
                                     const HYPRE_BigInt* rows, const HYPRE_Int* starts, const HYPRE_BigInt* columns,
                                     const HYPRE_Complex* values) {
  return put(__func__, CAIRN_UPDATE_ADD, 6, matrix, {count, rows, lengths, starts, columns}, values);
}

HYPRE_Int HYPRE_IJMatrixSetConstantValues(HYPRE_IJMatrix matrix, HYPRE_Complex value) {
  return with_object(__func__, matrix, [&](Matrix& a) { a.fill(value); });
}

HYPRE_Int HYPRE_IJMatrixAssemble(HYPRE_IJMatrix matrix) {
  return with_object(__func__, matrix, [](Matrix& a) { a.assembled(); });
}

HYPRE_Int HYPRE_IJMatrixGetValues(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths, HYPRE_BigInt* rows,
                                  HYPRE_BigInt* columns, HYPRE_Complex* values) {
  return with_object(__func__, matrix, [&](Matrix& a) {
    if (count < 0 && count > std::numeric_limits<HYPRE_Int>::min())
      return get_whole_rows(a, -count, lengths, rows, columns, values);
    const cairn_runs runs{count, rows, lengths, nullptr, columns};
    with_runs(a, runs, values, 5, [&](cairn_memory memory) { get_entries(a, runs, values, memory); });
  });
}

HYPRE_Int HYPRE_IJMatrixGetRowCounts(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_BigInt* rows, HYPRE_Int* lengths) {
  return with_object(__func__, matrix, [&](Matrix& a) {
    if (not_negative(count, 2) == 0) return;
    const cairn_memory memory = a.group().locate(a.location, {&argument(rows, 3), &argument(lengths, 4)});
    if (count == 1 && memory == CAIRN_MEMORY_HOST) {
      *lengths = a.row_on_host(a.rows().local(*rows)).length;
    } else {
      check(cairn_matrix_builder_get_rows(a.builder(), count, rows, lengths, 0, nullptr, nullptr, 0, memory));
    }
  });
}

HYPRE_Int HYPRE_IJMatrixGetLocalRange(HYPRE_IJMatrix matrix, HYPRE_BigInt* first_row, HYPRE_BigInt* last_row,
                                      HYPRE_BigInt* first_column, HYPRE_BigInt* last_column) {
  return with_object(__func__, matrix, [&](Matrix& a) {
    put_range(a.rows().own(), first_row, last_row, 2);
    put_range(a.columns().own(), first_column, last_column, 4);
  });
}
