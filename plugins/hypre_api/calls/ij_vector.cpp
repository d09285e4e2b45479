#include "plugins/hypre_api/ij.hpp"

using namespace cairn;
using namespace cairn::hypre_api;

namespace {

HYPRE_Int put(const char* call, cairn_update update, HYPRE_IJVector vector, HYPRE_Int count, const HYPRE_BigInt* rows,
              const double* values) {
  return with_object(call, vector, [&](Vector& x) {
    const Count own = x.rows().own().size();
    if (rows == nullptr && count > own) {
      count = static_cast<HYPRE_Int>(own);
      warn_once("without indices, the values beyond a rank's own rows are left out, as hypre does");
    }
    if (not_negative(count, 2) == 0) return;
    x.put(update, count, rows, values, x.rows().group().locate(x.location, {&argument(values, 4), rows}));
  });
}

}  // namespace

COMMON_IJ_CALLS(IJVector, vector)

HYPRE_Int HYPRE_IJVectorCreate(MPI_Comm comm, HYPRE_BigInt first_row, HYPRE_BigInt last_row, HYPRE_IJVector* vector) {
  return guard(__func__, [&] {
    create_on(comm, vector, 4, [&](const auto& group) {
      return Vector::for_ij({group, inclusive(first_row, last_row), "row"});
    });
  });
}

HYPRE_Int HYPRE_IJVectorSetValues(HYPRE_IJVector vector, HYPRE_Int count, const HYPRE_BigInt* rows,
                                  const HYPRE_Complex* values) {
  return put(__func__, CAIRN_UPDATE_SET, vector, count, rows, values);
}

HYPRE_Int HYPRE_IJVectorAddToValues(HYPRE_IJVector vector, HYPRE_Int count, const HYPRE_BigInt* rows,
                                    const HYPRE_Complex* values) {
  return put(__func__, CAIRN_UPDATE_ADD, vector, count, rows, values);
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
