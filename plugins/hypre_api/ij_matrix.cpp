#include <algorithm>

#include "plugins/hypre_api/ij.hpp"

using namespace cairn;
using namespace cairn::hypre_api;

namespace {

// The rows and columns that a call names.
class Places {
 public:
  // Its arrays are the arguments from the third on; `starts` is one only if `columns_position` leaves room for it.
  Places(const CallerMemory& memory, HYPRE_Int count, const HYPRE_Int* lengths, const HYPRE_BigInt* rows,
         const HYPRE_Int* starts, const HYPRE_BigInt* columns, int columns_position)
      : rows_(memory.read(rows, not_negative(count, 2), 4)),
        runs_(find_runs(memory, count, lengths, starts)),
        columns_(memory.read(columns, size(), columns_position)) {}

  // Of the arrays of columns and values.
  Count size() const {
    GlobalIndex end = 0;
    for (const IndexRange& run : runs_) end = std::max(end, run.size() > 0 ? run.end : 0);
    return end;
  }

  // Calls visit(row, column, place in the values).
  template <class Visit>
  void each(const Visit& visit) const {
    for (std::size_t k = 0; k < runs_.size(); ++k) {
      for (Count place = runs_[k].first; place < runs_[k].end; ++place) visit(rows_[k], columns_[place], place);
    }
  }

 private:
  static std::vector<IndexRange> find_runs(const CallerMemory& memory, HYPRE_Int count, const HYPRE_Int* lengths,
                                           const HYPRE_Int* starts) {
    const auto length = memory.read_if_given(lengths, count, 3), start = memory.read_if_given(starts, count, 5);
    std::vector<IndexRange> runs(count);
    for (HYPRE_Int k = 0; k < count; ++k) {
      runs[k].first = starts ? not_negative(start[k], 5) : k > 0 ? runs[k - 1].end : 0;
      runs[k].end = runs[k].first + (lengths ? not_negative(length[k], 3) : 1);
    }
    return runs;
  }

  Readable<HYPRE_BigInt> rows_;
  std::vector<IndexRange> runs_;
  Readable<HYPRE_BigInt> columns_;
};

HYPRE_Int put(const char* call, Update update, int columns_position, HYPRE_IJMatrix matrix, HYPRE_Int count,
              const HYPRE_Int* lengths, const HYPRE_BigInt* rows, const HYPRE_Int* starts, const HYPRE_BigInt* columns,
              const double* values) {
  return with_object(call, matrix, [&](Matrix& a) {
    const Places places(a.caller_memory(), count, lengths, rows, starts, columns, columns_position);
    const auto given = a.caller_memory().read(values, places.size(), columns_position + 1);
    places.each([&](GlobalIndex row, GlobalIndex column, Count k) { a.put({row, column, given[k]}, update); });
  });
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
  return put(__func__, Update::set, 5, matrix, count, lengths, rows, nullptr, columns, values);
}

HYPRE_Int HYPRE_IJMatrixAddToValues(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths,
                                    const HYPRE_BigInt* rows, const HYPRE_BigInt* columns,
                                    const HYPRE_Complex* values) {
  return put(__func__, Update::add, 5, matrix, count, lengths, rows, nullptr, columns, values);
}

HYPRE_Int HYPRE_IJMatrixSetValues2(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths, const HYPRE_BigInt* rows,
                                   const HYPRE_Int* starts, const HYPRE_BigInt* columns, const HYPRE_Complex* values) {
  return put(__func__, Update::set, 6, matrix, count, lengths, rows, starts, columns, values);
}

HYPRE_Int HYPRE_IJMatrixAddToValues2(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths,
                                     const HYPRE_BigInt* rows, const HYPRE_Int* starts, const HYPRE_BigInt* columns,
                                     const HYPRE_Complex* values) {
  return put(__func__, Update::add, 6, matrix, count, lengths, rows, starts, columns, values);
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
    const Places places(a.caller_memory(), count, lengths, rows, nullptr, columns, 5);
    std::vector<double> found(places.size());
    places.each([&](GlobalIndex row, GlobalIndex column, Count k) {
      found[k] = a.host().get(a.rows().local(row), a.columns().global(column));
    });
    a.caller_memory().write(found, values, 6);
  });
}

HYPRE_Int HYPRE_IJMatrixGetRowCounts(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_BigInt* rows, HYPRE_Int* lengths) {
  return with_object(__func__, matrix, [&](Matrix& a) {
    const auto wanted = a.caller_memory().read(rows, not_negative(count, 2), 3);
    const std::vector<std::int64_t>& offsets = a.host().csr().offsets;
    std::vector<HYPRE_Int> found(count);
    for (HYPRE_Int k = 0; k < count; ++k) {
      const Index row = a.rows().local(wanted[k]);
      found[k] = static_cast<HYPRE_Int>(offsets[row + 1] - offsets[row]);
    }
    a.caller_memory().write(found, lengths, 4);
  });
}

HYPRE_Int HYPRE_IJMatrixGetLocalRange(HYPRE_IJMatrix matrix, HYPRE_BigInt* first_row, HYPRE_BigInt* last_row,
                                      HYPRE_BigInt* first_column, HYPRE_BigInt* last_column) {
  return with_object(__func__, matrix, [&](Matrix& a) {
    put_range(a.rows().own(), first_row, last_row, 2);
    put_range(a.columns().own(), first_column, last_column, 4);
  });
}
