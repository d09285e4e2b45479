// Null and mismatched arguments. For a collective call they are wrong on the last rank only.
#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

class Arguments : public ApiTest {
 protected:
  void SetUp() override {
    ApiTest::SetUp();
    if (IsSkipped()) return;
    a = matrix(tridiagonal(12));
    b = vector(ones(12));
    x = vector(Numbers(12));
    amg = solver(a.get());
  }

  // No refusal may harm a handle.
  void TearDown() override {
    if (amg) expect_near(solution(amg.get(), ones(12)), tridiagonal_solution(12), 1e-7);
  }

  template <class T>
  T* spoiled(T* good, T* bad = nullptr) const {
    return last_rank() ? bad : good;
  }

  Owned<cairn_matrix> a;
  Owned<cairn_vector> b, x;
  Owned<cairn_solver> amg;
};
CAIRN_API_SUITE(Arguments, each_backend());

TEST(NullHandle, IsAnErrorOrNothingToDestroy) {
  cairn_context_destroy(nullptr);
  cairn_matrix_destroy(nullptr);
  cairn_vector_destroy(nullptr);
  cairn_solver_destroy(nullptr);
  cairn_context* context = nullptr;
  expect_invalid(cairn_context_create(nullptr, &context), "'backend' is null");
  expect_invalid(cairn_context_create("host", nullptr), "'context' is null");
  expect_invalid(cairn_context_synchronize(nullptr), "'context' is null");
  expect_invalid(cairn_matrix_truncate(nullptr, 0, 0), "'matrix' is null");
  expect_invalid(cairn_vector_get_array(nullptr, nullptr), "'vector' is null");
  expect_invalid(cairn_solver_refresh(nullptr), "'solver' is null");
}

TEST_P(Arguments, NullInALocalCall) {
  double number = 0;
  const char* text = nullptr;
  cairn_vector* created = x.get();
  expect_invalid(cairn_context_set_option(context(), nullptr, "1"), "'name' is null");
  expect_invalid(cairn_context_set_allocator(context(), nullptr, nullptr, nullptr), "'allocate' is null");
  expect_invalid(cairn_context_describe(context(), nullptr, &text), "is null");
  expect_invalid(cairn_context_get_statistic(context(), "rank", nullptr), "'value' is null");
  expect_invalid(cairn_matrix_get_size(a.get(), "rows", nullptr), "'size' is null");
  expect_invalid(cairn_matrix_get_csr(a.get(), nullptr, nullptr, nullptr, 0, CAIRN_MEMORY_HOST), "'offsets' is null");
  expect_invalid(cairn_vector_create(context(), 1, nullptr), "'vector' is null");
  expect_invalid(cairn_vector_wrap(context(), 1, nullptr, &created), "'values' is null");
  EXPECT_EQ(created, nullptr);
  expect_invalid(cairn_vector_set_values(x.get(), nullptr, CAIRN_MEMORY_HOST), "'values' is null");
  expect_invalid(cairn_vector_get_values(x.get(), nullptr, CAIRN_MEMORY_HOST), "'values' is null");
  expect_invalid(cairn_solver_create(context(), nullptr), "'solver' is null");
  expect_invalid(cairn_solver_set_option(amg.get(), "sweeps", nullptr), "'value' is null");
  expect_invalid(cairn_solver_get_option(amg.get(), "sweeps", nullptr), "'value' is null");
  expect_invalid(cairn_solver_get_statistic(amg.get(), nullptr, &number), "is null");
}

TEST_P(Arguments, NullInACollectiveCall) {
  cairn_matrix* created = nullptr;
  const Numbers numbers = ones(34);
  expect_invalid(
      cairn_matrix_create_csr(context(), 0, 0, nullptr, nullptr, nullptr, 0, CAIRN_MEMORY_HOST, spoiled(&created)),
      "'matrix' is null");
  expect_invalid(cairn_matrix_set_values(a.get(), spoiled(numbers.data()), CAIRN_MEMORY_HOST), "'values' is null");
  expect_invalid(cairn_matrix_apply(a.get(), spoiled(b.get()), x.get()), "'x' is null");
  expect_invalid(cairn_matrix_transpose(a.get(), spoiled(&created)), "'transpose' is null");
  expect_invalid(cairn_matrix_multiply(a.get(), spoiled(a.get()), &created), "'right' is null");
  expect_invalid(cairn_solver_setup(amg.get(), spoiled(a.get())), "'matrix' is null");
  expect_invalid(cairn_solver_apply(amg.get(), b.get(), spoiled(x.get())), "'z' is null");
  expect_invalid(cairn_solver_solve(amg.get(), spoiled(b.get()), x.get()), "'b' is null");
}

TEST_P(Arguments, SizesThatDoNotFit) {
  const auto longer = local_vector(ones(13));
  cairn_vector* vector = nullptr;
  cairn_matrix* product = nullptr;
  expect_invalid(cairn_vector_create(context(), -1, &vector), "negative");
  expect_failure(cairn_vector_create(context(), Count{1} << 40, &vector), CAIRN_TOO_LARGE, "limit");
  expect_invalid(cairn_matrix_apply(a.get(), spoiled(b.get(), longer.get()), x.get()), "x has 13");
  expect_invalid(cairn_matrix_apply(a.get(), b.get(), spoiled(x.get(), longer.get())), "y has 13");
  expect_invalid(cairn_solver_apply(amg.get(), spoiled(b.get(), longer.get()), x.get()), "13");
  expect_invalid(cairn_solver_solve(amg.get(), b.get(), spoiled(x.get(), longer.get())), "13");
  expect_invalid(cairn_matrix_multiply(a.get(), matrix(identity(13)).get(), &product), "12 columns");
  expect_invalid(cairn_solver_setup(solver(nullptr).get(), matrix(random_matrix(8, 9, 9, 9, 1)).get()), "square");
}

TEST_P(Arguments, MatricesDealtDifferently) {
  if (ranks().alone()) GTEST_SKIP() << "needs several ranks";
  dealing = Deal::middle_rank;
  const auto right = matrix(identity(12));
  dealing = Deal::even;
  cairn_matrix* product = nullptr;
  expect_invalid(cairn_matrix_multiply(a.get(), right.get(), &product), "dealt to ranks differently");
}

TEST_P(Arguments, VectorsThatOverlap) {
  expect_invalid(cairn_matrix_apply(a.get(), b.get(), spoiled(x.get(), b.get())), "x and y overlap");
  expect_invalid(cairn_solver_apply(amg.get(), b.get(), spoiled(x.get(), b.get())), "r and z overlap");

  const Count size = partition(12).local_size();
  const auto store = local_vector(ones(2 * size));
  const auto part = [&](Count first) {
    double* array = nullptr;
    cairn_vector* wrapper = nullptr;
    EXPECT_SUCCESS(cairn_vector_get_array(store.get(), &array));
    EXPECT_SUCCESS(cairn_vector_wrap(context(), size, array + first, &wrapper));
    return Owned<cairn_vector>(wrapper);
  };
  expect_invalid(cairn_solver_solve(amg.get(), part(0).get(), part(size - 1).get()), "b and x overlap");
  EXPECT_SUCCESS(cairn_solver_solve(amg.get(), part(0).get(), part(size).get()));
}

TEST_P(Arguments, HandlesOfAnotherContext) {
  Caller other;
  EXPECT_SUCCESS(other.open(backend()));
  const auto foreign_matrix = other.matrix(tridiagonal(12));
  const auto foreign_vector = other.vector(ones(12));
  cairn_matrix* product = nullptr;
  expect_invalid(cairn_solver_setup(amg.get(), spoiled(a.get(), foreign_matrix.get())), "another context");
  expect_invalid(cairn_solver_solve(amg.get(), spoiled(b.get(), foreign_vector.get()), x.get()), "another context");
  expect_invalid(cairn_matrix_apply(a.get(), b.get(), spoiled(x.get(), foreign_vector.get())), "another context");
  expect_invalid(cairn_matrix_multiply(a.get(), spoiled(a.get(), foreign_matrix.get()), &product), "another context");
}

TEST_P(Arguments, CallsBeforeSetup) {
  const auto fresh = solver(nullptr);
  double number = 0;
  expect_invalid(cairn_solver_solve(fresh.get(), b.get(), x.get()), "setup");
  expect_invalid(cairn_solver_apply(fresh.get(), b.get(), x.get()), "setup");
  expect_invalid(cairn_solver_refresh(fresh.get()), "setup");
  expect_invalid(cairn_solver_get_level_statistic(fresh.get(), 0, "rows", &number), "no level 0");
  EXPECT_EQ(statistic(fresh.get(), "levels"), 0);
  EXPECT_EQ(statistic(fresh.get(), "operator_complexity"), 0);
}

}  // namespace
}  // namespace cairn::api
