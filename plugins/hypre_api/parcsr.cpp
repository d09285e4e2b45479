// Products with a matrix run in Cairn. Sums of vectors, which its C API lacks, run on their host copies.
#include <algorithm>
#include <random>

#include "plugins/hypre_api/ij.hpp"

using namespace cairn;
using namespace cairn::hypre_api;

namespace {

// y = alpha x + beta y, where a beta of 0 discards even a NaN.
void combine(double alpha, Vector& x, double beta, Vector& y) {
  require_alike(y.rows(), x);
  std::vector<double>& sums = y.edit();
  std::transform(sums.begin(), sums.end(), x.values().begin(), sums.begin(),
                 [=](double former, double term) { return alpha * term + (beta == 0 ? 0 : beta * former); });
}

// Collective.
void multiply(double alpha, Matrix& a, bool transposed, Vector* x, double beta, Vector* y) {
  a.team().ranks().together([&] {
    require_alike(transposed ? a.rows() : a.columns(), argument(x, 3));
    require_alike(transposed ? a.columns() : a.rows(), argument(y, 5));
  });
  const cairn_matrix* matrix = transposed ? a.transpose() : a.assembled().get();
  if (alpha == 1 && beta == 0) return check(cairn_matrix_apply(matrix, x->input(), y->output()));
  Vector product(y->rows());
  check(cairn_matrix_apply(matrix, x->input(), product.output()));
  combine(alpha, product, beta, *y);
}

// The values go to Cairn at once, so that a timed solve does not pay for moving them.
template <class Generate>
void generate(Vector& x, const Generate& next) {
  std::generate(x.edit().begin(), x.edit().end(), next);
  x.input();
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
    create_on(comm, x, 4, [&](const auto& team) {
      Layout rows(
          team,
          range ? IndexRange{range[0], range[1]} : even_share(size, 1, team->ranks().rank(), team->ranks().size()),
          "row");
      team->ranks().together([&] {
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
  return guard(__func__, [&] {
    argument(x, 1).clear();
    if (value != 0) generate(*x, [&] { return value; });
  });
}

HYPRE_Int HYPRE_ParVectorSetRandomValues(HYPRE_ParVector x, HYPRE_Int seed) {
  return guard(__func__, [&] {
    std::seed_seq seeds{seed, argument(x, 1).rows().team().ranks().rank()};
    std::mt19937 bits(seeds);
    generate(*x, [&] { return std::uniform_real_distribution<double>(-1, 1)(bits); });
  });
}

HYPRE_Int HYPRE_ParVectorGetValues(HYPRE_ParVector x, HYPRE_Int count, HYPRE_BigInt* rows, HYPRE_Complex* values) {
  return guard(__func__, [&] { argument(x, 1).get(count, rows, values, 0); });
}

HYPRE_Int HYPRE_ParVectorCopy(HYPRE_ParVector x, HYPRE_ParVector y) {
  return guard(__func__, [&] { argument(y, 2).assign(argument(x, 1)); });
}

HYPRE_Int HYPRE_ParVectorScale(HYPRE_Complex alpha, HYPRE_ParVector x) {
  return guard(__func__, [&] {
    for (double& value : argument(x, 2).edit()) value = alpha == 0 ? 0 : alpha * value;
  });
}

HYPRE_Int HYPRE_ParVectorAxpy(HYPRE_Complex alpha, HYPRE_ParVector x, HYPRE_ParVector y) {
  return guard(__func__, [&] { combine(alpha, argument(x, 2), 1, argument(y, 3)); });
}

HYPRE_Int HYPRE_ParVectorInnerProd(HYPRE_ParVector x, HYPRE_ParVector y, HYPRE_Real* product) {
  return guard(__func__, [&] {
    argument(x, 1).rows().team().ranks().together([&] { argument(y, 2), argument(product, 3); });
    *product = inner_product(*x, *y);
  });
}
