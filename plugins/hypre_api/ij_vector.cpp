#include "plugins/hypre_api/ij.hpp"

using namespace cairn;
using namespace cairn::hypre_api;

namespace {

HYPRE_Int put(const char* call, Update update, HYPRE_IJVector vector, HYPRE_Int count, const HYPRE_BigInt* rows,
              const double* values) {
  return with_object(call, vector, [&](Vector& x) {
    const auto named = x.caller_memory().read_if_given(rows, not_negative(count, 2), 3);
    const auto given = x.caller_memory().read(values, count, 4);
    const IndexRange own = x.rows().own();
    if (rows == nullptr && count > own.size()) throw BadArgument(2, "exceeds this rank's ", own.size(), " rows");
    for (HYPRE_Int k = 0; k < count; ++k) x.put(rows ? named[k] : own.first + k, given[k], update);
  });
}

}  // namespace

COMMON_IJ_CALLS(IJVector, vector)

HYPRE_Int HYPRE_IJVectorCreate(MPI_Comm comm, HYPRE_BigInt first_row, HYPRE_BigInt last_row, HYPRE_IJVector* vector) {
  return guard(__func__, [&] {
    create_on(comm, vector, 4, [&](const auto& team) { return Vector({team, inclusive(first_row, last_row), "row"}); });
  });
}

HYPRE_Int HYPRE_IJVectorSetValues(HYPRE_IJVector vector, HYPRE_Int count, const HYPRE_BigInt* rows,
                                  const HYPRE_Complex* values) {
  return put(__func__, Update::set, vector, count, rows, values);
}

HYPRE_Int HYPRE_IJVectorAddToValues(HYPRE_IJVector vector, HYPRE_Int count, const HYPRE_BigInt* rows,
                                    const HYPRE_Complex* values) {
  return put(__func__, Update::add, vector, count, rows, values);
}

HYPRE_Int HYPRE_IJVectorAssemble(HYPRE_IJVector vector) {
  return with_object(__func__, vector, [](Vector& x) { x.assemble(); });
}

HYPRE_Int HYPRE_IJVectorGetValues(HYPRE_IJVector vector, HYPRE_Int count, const HYPRE_BigInt* rows,
                                  HYPRE_Complex* values) {
  return with_object(__func__, vector, [&](Vector& x) { x.get(count, rows, values, x.rows().all().first); });
}

HYPRE_Int HYPRE_IJVectorGetLocalRange(HYPRE_IJVector vector, HYPRE_BigInt* first_row, HYPRE_BigInt* last_row) {
  return with_object(__func__, vector, [&](Vector& x) { put_range(x.rows().own(), first_row, last_row, 2); });
}

HYPRE_Int HYPRE_IJVectorInnerProd(HYPRE_IJVector x, HYPRE_IJVector y, HYPRE_Real* product) {
  return HYPRE_ParVectorInnerProd(x ? &x->object : nullptr, y ? &y->object : nullptr, product);
}
