#include "tests/api/fixture.hpp"
#include "tests/ldlt/problems.hpp"
#include "tests/support/files.hpp"

namespace cairn::api {
namespace {

using Factor = std::unique_ptr<cairn_ldlt, decltype(&cairn_ldlt_destroy)>;

class DirectSolver : public ApiTest {
 protected:
  static Factor factor(const cairn_matrix* a, const unsigned char* free_rows = nullptr) {
    cairn_ldlt* ldlt = nullptr;
    EXPECT_SUCCESS(cairn_ldlt_create(a, free_rows, CAIRN_MEMORY_HOST, &ldlt));
    return {ldlt, cairn_ldlt_destroy};
  }

  // y + scale A^-1 x, through host arrays.
  Numbers applied(const Factor& ldlt, const Numbers& x, double scale = 1, Numbers y = {}) const {
    const Partition rows = partition(static_cast<Count>(x.size()));
    y.resize(x.size());
    y = local_part(y, rows);
    EXPECT_SUCCESS(cairn_ldlt_apply(ldlt.get(), scale, local_part(x, rows).data(), y.data(), CAIRN_MEMORY_HOST));
    return gather(ranks(), y);
  }

  static double statistic_of(const Factor& ldlt, const char* name) {
    double value = -1;
    EXPECT_SUCCESS(cairn_ldlt_get_statistic(ldlt.get(), name, &value));
    return value;
  }

  static std::vector<std::string> phases(const Factor& ldlt) {
    std::vector<std::string> names;
    for (int index = 0; index < statistic_of(ldlt, "phases"); ++index) {
      const char* name = "";
      double milliseconds = -1;
      EXPECT_SUCCESS(cairn_ldlt_get_phase(ldlt.get(), index, &name, &milliseconds));
      EXPECT_GE(milliseconds, 0);
      names.emplace_back(name);
    }
    return names;
  }
};
CAIRN_API_SUITE(DirectSolver, each_backend());

TEST_P(DirectSolver, AddsToHostAndDeviceVectorsAlike) {
  dealing = Deal::outer_ranks;
  const Factor ldlt = factor(matrix(tridiagonal(100)).get());
  const Numbers sum = applied(ldlt, ones(100), -2, ones(100));
  expect_near(sum, ones(100) + scaled(tridiagonal_solution(100), -2), 1e-13);

  const Owned<cairn_vector> both = vector(ones(100));
  double* array = nullptr;
  EXPECT_SUCCESS(cairn_vector_get_array(both.get(), &array));
  EXPECT_SUCCESS(cairn_ldlt_apply(ldlt.get(), -2, array, array, CAIRN_MEMORY_DEVICE));
  EXPECT_EQ(values(both.get(), 100), sum);
  EXPECT_EQ(statistic_of(ldlt, "rows"), 100);
  EXPECT_GE(statistic_of(ldlt, "nonzeros"), 199);
}

TEST_P(DirectSolver, AMaskMakesASingularMatrixSolvable) {
  HostMatrix a = tridiagonal(12);
  a.rows[0][0] = a.rows[11][11] = 1;
  const Owned<cairn_matrix> singular = matrix(a);
  cairn_ldlt* refused = nullptr;
  expect_invalid(cairn_ldlt_create(singular.get(), nullptr, CAIRN_MEMORY_HOST, &refused), "zero pivot in row ");
  EXPECT_EQ(refused, nullptr);

  std::vector<unsigned char> free(12, 1);
  free[0] = free[11] = 0;
  const Factor ldlt = factor(singular.get(), free.data() + partition(12).first());
  Numbers expected = tridiagonal_solution(10);
  expected.insert(expected.begin(), 0);
  expected.push_back(0);
  expect_near(applied(ldlt, ones(12), 1, ones(12)), expected + ones(12), 1e-14);
  EXPECT_EQ(statistic_of(ldlt, "rows"), 10);

  const std::vector<unsigned char> all_fixed(12, 0);
  EXPECT_EQ(applied(factor(singular.get(), all_fixed.data()), ones(12), 1, ones(12)), ones(12));
}

TEST_P(DirectSolver, RefreshFollowsNewValuesOrKeepsTheFormerFactor) {
  const Owned<cairn_matrix> a = matrix(tridiagonal(30));
  const Factor ldlt = factor(a.get());
  EXPECT_SUCCESS(set_values(a.get(), scaled(tridiagonal(30), -2)));
  EXPECT_SUCCESS(cairn_ldlt_refresh(ldlt.get()));
  HostMatrix skew = tridiagonal(30);
  skew.rows[28][29] = 3;
  EXPECT_SUCCESS(set_values(a.get(), skew));
  expect_invalid(cairn_ldlt_refresh(ldlt.get()), "needs a symmetric matrix, but the entry (28, 29) is 3");
  expect_near(applied(ldlt, ones(30)), scaled(tridiagonal_solution(30), -0.5), 1e-14);
  EXPECT_EQ(statistic_of(ldlt, "negative_pivots"), 30);
}

TEST_P(DirectSolver, BadArgumentsOnOneRankReachAll) {
  const Factor ldlt = factor(matrix(tridiagonal(8)).get());
  Numbers x = ones(8);
  double* const array = x.data();
  expect_invalid(cairn_ldlt_apply(ldlt.get(), 1, last_rank() ? nullptr : array, array, CAIRN_MEMORY_HOST),
                 "'x' is null");
  expect_invalid(cairn_ldlt_apply(ldlt.get(), last_rank() ? NAN : 1, array, array, CAIRN_MEMORY_HOST), "'scale'");
  expect_invalid(cairn_ldlt_apply(nullptr, 1, array, array, CAIRN_MEMORY_HOST), "'ldlt' is null");
  expect_invalid(cairn_ldlt_get_statistic(ldlt.get(), "fill", array), "unknown statistic 'fill'");
  expect_near(applied(ldlt, ones(8)), tridiagonal_solution(8), 1e-14);
}

TEST_P(DirectSolver, TimesEachPhase) {
  using testing::IsSupersetOf;
  EXPECT_SUCCESS(cairn_context_set_option(context(), "timers", "on"));
  const Factor ldlt = factor(matrix(laplacian(10)).get());
  EXPECT_THAT(phases(ldlt), testing::ElementsAre("ldlt order", "ldlt factor", "ldlt upload"));
  EXPECT_SUCCESS(cairn_ldlt_refresh(ldlt.get()));
  EXPECT_THAT(phases(ldlt), testing::ElementsAre("ldlt factor", "ldlt upload"));
  applied(ldlt, ones(100));
  EXPECT_THAT(phases(ldlt), IsSupersetOf({"ldlt permute", "ldlt lower", "ldlt diagonal", "ldlt upper", "ldlt add"}));
}

TEST_P(DirectSolver, AsAPreconditionerNeedsOneIteration) {
  const Numbers b = random_vector(144, 1);
  for (const auto& [a, krylov] :
       {std::pair{laplacian(12), "cg"}, {scaled(laplacian(12), -1), "cg"}, {indefinite(144), "gmres"}}) {
    const Owned<cairn_matrix> system = matrix(a);
    const Owned<cairn_solver> direct = solver(system.get(), {{"preconditioner", "ldlt"}, {"tolerance", "1e-12"}});
    for (const HostMatrix& current : {a, shifted(a, a.rows[1].at(1) / 100)}) {
      EXPECT_SUCCESS(set_values(system.get(), current));
      EXPECT_SUCCESS(cairn_solver_refresh(direct.get()));
      EXPECT_LT(relative_residual(current, solution(direct.get(), b), b), 1e-12);
      EXPECT_EQ(statistic(direct.get(), "iterations"), 1);
      EXPECT_EQ(option(direct.get(), "krylov"), krylov);
    }
  }
}

TEST_P(DirectSolver, SolvesPublicMatrices) {
  if (!std::filesystem::exists(public_data("matrices"))) GTEST_SKIP() << public_data("matrices") << " is absent";
  for (const std::string name : {"Dubcova1", "1138_bus", "sherman1", "bcsstk18", "beam_tet"}) {
    cairn_matrix* read = nullptr;
    ASSERT_EQ(cairn_matrix_read(context(), public_data("matrices/" + name + ".mtx").c_str(), 1, &read), CAIRN_SUCCESS);
    const Owned<cairn_matrix> a(read);
    const Count own = size_of(read, "local_rows");
    const Numbers b = random_vector(own, 1);
    Numbers x(own);
    EXPECT_SUCCESS(cairn_ldlt_apply(factor(read).get(), 1, b.data(), x.data(), CAIRN_MEMORY_HOST));
    const Owned<cairn_vector> product = local_vector(x);
    EXPECT_SUCCESS(cairn_matrix_apply(read, local_vector(x).get(), product.get()));
    EXPECT_SUCCESS(cairn_vector_get_values(product.get(), x.data(), CAIRN_MEMORY_HOST));
    EXPECT_LT(norm(gather(ranks(), x - b)), 1e-10 * norm(gather(ranks(), b))) << name;
  }
}

}  // namespace
}  // namespace cairn::api
