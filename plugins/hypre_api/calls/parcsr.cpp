#include <algorithm>
#include <array>
#include <random>
#include <utility>

#include "_hypre_parcsr_mv.h"
#include "plugins/hypre_api/ij.hpp"

using namespace cairn;
using namespace cairn::hypre_api;

namespace {

// Collective.
void multiply(double alpha, Matrix& a, bool transposed, Vector* x, double beta, Vector* y) {
  a.group().ranks().together([&] {
    require_alike(transposed ? a.rows() : a.columns(), argument(x, 3));
    require_alike(transposed ? a.columns() : a.rows(), argument(y, 5));
  });
  const cairn_matrix* matrix = transposed ? a.transpose() : a.assembled().get();
  if (alpha == 1 && beta == 0) return check(cairn_matrix_apply(matrix, x->input(), y->output()));
  Vector product(y->rows());
  check(cairn_matrix_apply(matrix, x->input(), product.output()));
  y->combine(alpha, product, beta);
}

std::array<HYPRE_BigInt, 4> range_of(Matrix* a) {
  std::array<HYPRE_BigInt, 4> range{0, -1, 0, -1};
  HYPRE_ParCSRMatrixGetLocalRange(a, range.data(), &range[1], &range[2], &range[3]);
  return range;
}

}  // namespace

HYPRE_Int HYPRE_ParCSRMatrixGetComm(HYPRE_ParCSRMatrix a, MPI_Comm* comm) {
  return guard(__func__, [&] { argument(comm, 2) = argument(a, 1).communicator(); });
}

HYPRE_Int HYPRE_ParCSRMatrixGetDims(HYPRE_ParCSRMatrix a, HYPRE_BigInt* rows, HYPRE_BigInt* columns) {
  return guard(__func__, [&] {
    argument(rows, 2) = static_cast<HYPRE_BigInt>(argument(a, 1).rows().all().size());
    argument(columns, 3) = static_cast<HYPRE_BigInt>(a->columns().all().size());
  });
}

HYPRE_Int HYPRE_ParCSRMatrixGetLocalRange(HYPRE_ParCSRMatrix a, HYPRE_BigInt* first_row, HYPRE_BigInt* last_row,
                                          HYPRE_BigInt* first_column, HYPRE_BigInt* last_column) {
  return guard(__func__, [&] {
    put_range(argument(a, 1).rows().own_from_zero(), first_row, last_row, 2);
    put_range(a->columns().own_from_zero(), first_column, last_column, 4);
  });
}

HYPRE_BigInt hypre_ParCSRMatrixFirstRowIndex(hypre_ParCSRMatrix* a) { return range_of(a)[0]; }

HYPRE_BigInt hypre_ParCSRMatrixLastRowIndex(hypre_ParCSRMatrix* a) { return range_of(a)[1]; }

HYPRE_Int HYPRE_ParCSRMatrixGetRow(HYPRE_ParCSRMatrix a, HYPRE_BigInt row, HYPRE_Int* length, HYPRE_BigInt** columns,
                                   HYPRE_Complex** values) {
  return guard(__func__, [&] {
    const IndexRange own = argument(a, 1).rows().own_from_zero();
    if (!own.holds(row)) throw BadArgument(2, "is ", row, ", but this rank has rows ", own.first, " to ", own.end - 1);
    const Row found = a->row_for_caller(static_cast<Index>(row - own.first));
    if (length != nullptr) *length = found.length;
    if (columns != nullptr) *columns = found.columns;
    if (values != nullptr) *values = found.values;
    a->lends_row = true;
  });
}

HYPRE_Int HYPRE_ParCSRMatrixRestoreRow(HYPRE_ParCSRMatrix a, HYPRE_BigInt /*row*/, HYPRE_Int* /*length*/,
                                       HYPRE_BigInt** /*columns*/, HYPRE_Complex** /*values*/) {
  return guard(__func__, [&] {
    if (!std::exchange(argument(a, 1).lends_row, false)) throw Error(Status::invalid_input, "no row is out");
  });
}

HYPRE_Int HYPRE_ParCSRMatrixMatvec(HYPRE_Complex alpha, HYPRE_ParCSRMatrix a, HYPRE_ParVector x, HYPRE_Complex beta,
                                   HYPRE_ParVector y) {
  return guard(__func__, [&] { multiply(alpha, argument(a, 2), false, x, beta, y); });
}

HYPRE_Int HYPRE_ParCSRMatrixMatvecT(HYPRE_Complex alpha, HYPRE_ParCSRMatrix a, HYPRE_ParVector x, HYPRE_Complex beta,
                                    HYPRE_ParVector y) {
  return guard(__func__, [&] { multiply(alpha, argument(a, 2), true, x, beta, y); });
}

HYPRE_Int HYPRE_ParVectorCreate(MPI_Comm comm, HYPRE_BigInt size, HYPRE_BigInt* range, HYPRE_ParVector* x) {
  return guard(__func__, [&] {
    create_on(comm, x, 4, [&](const auto& group) {
      Layout rows(
          group,
          range ? IndexRange{range[0], range[1]} : even_share(size, 1, group->ranks().rank(), group->ranks().size()),
          "row");
      group->ranks().together([&] {
        if (rows.all().size() != size) throw BadArgument(2, "is ", size, ", but the ranges hold ", rows.all().size());
      });
      return Vector(std::move(rows));
    });
  });
}

HYPRE_Int HYPRE_ParVectorInitialize(HYPRE_ParVector x) {
  return guard(__func__, [&] { argument(x, 1).location = default_location(); });
}

HYPRE_Int HYPRE_ParVectorDestroy(HYPRE_ParVector x) {
  return guard(__func__, [&] { delete x; });
}

HYPRE_Int HYPRE_ParVectorSetConstantValues(HYPRE_ParVector x, HYPRE_Complex value) {
  return guard(__func__, [&] { argument(x, 1).fill(value); });
}

HYPRE_Int HYPRE_ParVectorSetRandomValues(HYPRE_ParVector x, HYPRE_Int seed) {
  return guard(__func__, [&] {
    std::seed_seq seeds{seed, argument(x, 1).rows().group().ranks().rank()};
    std::mt19937 bits(seeds);
    std::generate_n(x->edit(), x->rows().own().size(),
                    [&] { return std::uniform_real_distribution<double>(-1, 1)(bits); });
    x->input();  // now, so that a timed solve does not pay for moving them
  });
}

HYPRE_Int HYPRE_ParVectorGetValues(HYPRE_ParVector x, HYPRE_Int count, HYPRE_BigInt* rows, HYPRE_Complex* values) {
  return guard(__func__, [&] { argument(x, 1).get(count, rows, values, 0); });
}

HYPRE_Int HYPRE_ParVectorCopy(HYPRE_ParVector x, HYPRE_ParVector y) {
  return guard(__func__, [&] { argument(y, 2).combine(1, argument(x, 1), 0); });
}

HYPRE_Int HYPRE_ParVectorScale(HYPRE_Complex alpha, HYPRE_ParVector x) {
  return guard(__func__, [&] { argument(x, 2).combine(0, *x, alpha); });
}

HYPRE_Int HYPRE_ParVectorAxpy(HYPRE_Complex alpha, HYPRE_ParVector x, HYPRE_ParVector y) {
  return guard(__func__, [&] { argument(y, 3).combine(alpha, argument(x, 2), 1); });
}

HYPRE_Int HYPRE_ParVectorInnerProd(HYPRE_ParVector x, HYPRE_ParVector y, HYPRE_Real* product) {
  return guard(__func__, [&] {
    argument(x, 1).rows().group().ranks().together([&] { argument(y, 2), argument(product, 3); });
    *product = inner_product(*x, *y);
  });
}
