// Each rank has matrices of its own. Long runs of edits are tested in tests/sparse.
#include <cstdlib>

#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

using Indices = std::vector<int64_t>;
using OwnedDynamic = std::unique_ptr<cairn_dynamic, decltype(&cairn_dynamic_destroy)>;
constexpr cairn_memory host = CAIRN_MEMORY_HOST;

OwnedDynamic empty_matrix(cairn_context* context, const char* type, Count rows, Count columns) {
  cairn_dynamic* created = nullptr;
  EXPECT_SUCCESS(cairn_dynamic_create(context, type, rows, columns, &created));
  return {created, cairn_dynamic_destroy};
}

template <class Real = double>
cairn_status edit(decltype(&cairn_dynamic_add) call, const OwnedDynamic& a, const HostMatrix& entries) {
  Indices rows, columns;
  std::vector<Real> values;
  for (Count row = 0; row < entries.height(); ++row) {
    for (const auto& [column, value] : entries.rows[row]) {
      rows.push_back(row + 1);
      columns.push_back(column + 1);
      values.push_back(static_cast<Real>(value));
    }
  }
  return call(a.get(), entries.nonzeros(), rows.data(), columns.data(), values.data(), 1, host);
}

HostMatrix entries_of(const OwnedDynamic& a) {
  int64_t rows = 0, width = 0, nonzeros = 0;
  EXPECT_SUCCESS(cairn_dynamic_get_size(a.get(), "rows", &rows));
  EXPECT_SUCCESS(cairn_dynamic_get_size(a.get(), "columns", &width));
  EXPECT_SUCCESS(cairn_dynamic_get_size(a.get(), "nonzeros", &nonzeros));
  Indices offsets(rows + 1), columns(nonzeros);
  Numbers values(nonzeros);
  EXPECT_SUCCESS(cairn_dynamic_get_csr(a.get(), offsets.data(), columns.data(), values.data(), 1, host));
  HostMatrix matrix{std::vector<HostRow>(rows), width};
  for (Count row = 0; row < rows; ++row) {
    for (Count k = offsets[row] - 1; k < offsets[row + 1] - 1; ++k) matrix.rows[row][columns[k] - 1] = values[k];
  }
  return matrix;
}

HostMatrix two_rows(const HostRow& first, const HostRow& second) { return {{first, second}, 3}; }

class DynamicApi : public ApiTest {};
CAIRN_API_SUITE(DynamicApi, each_backend());

TEST_P(DynamicApi, EditsAsAMapDoes) {
  const OwnedDynamic a = empty_matrix(context(), "double", 2, 3);
  EXPECT_SUCCESS(edit(cairn_dynamic_set, a, two_rows({{0, 1}, {2, 2}}, {})));
  EXPECT_SUCCESS(edit(cairn_dynamic_insert, a, two_rows({{0, 9}}, {{1, 3}})));
  EXPECT_SUCCESS(edit(cairn_dynamic_add, a, two_rows({{2, -2}}, {{0, 4}})));
  EXPECT_SUCCESS(edit(cairn_dynamic_set, a, two_rows({}, {{1, 5}})));
  EXPECT_EQ(entries_of(a), two_rows({{0, 1}, {2, 0}}, {{0, 4}, {1, 5}}));
  EXPECT_SUCCESS(cairn_dynamic_erase(a.get(), 2, Indices{0, 1}.data(), Indices{2, 2}.data(), 0, host));
  EXPECT_EQ(entries_of(a), two_rows({{0, 1}}, {{0, 4}, {1, 5}}));

  const std::vector edits{CAIRN_EDIT_ERASE, CAIRN_EDIT_INSERT, CAIRN_EDIT_SET, CAIRN_EDIT_ADD, CAIRN_EDIT_INSERT};
  EXPECT_SUCCESS(cairn_dynamic_edit(a.get(), 5, edits.data(), Indices{1, 1, 0, 1, 1}.data(), Indices(5).data(),
                                    Numbers{NAN, 7, 6, 1, 9}.data(), 0, host));
  EXPECT_EQ(entries_of(a), two_rows({{0, 6}}, {{0, 8}, {1, 5}}));
  EXPECT_SUCCESS(cairn_dynamic_clear(a.get()));
  EXPECT_EQ(entries_of(a), two_rows({}, {}));
}

TEST_P(DynamicApi, MultipliesBothWays) {
  const OwnedDynamic a = empty_matrix(context(), "float", 2, 3);
  EXPECT_SUCCESS(edit<float>(cairn_dynamic_set, a, two_rows({{0, 1}, {2, 2}}, {{2, 3}})));
  std::vector<float> x{1, 2, 3}, y(2);
  EXPECT_SUCCESS(cairn_dynamic_apply(a.get(), x.data(), y.data(), host));
  EXPECT_EQ(y, (std::vector<float>{7, 9}));
  EXPECT_SUCCESS(cairn_dynamic_apply_transpose(a.get(), y.data(), x.data(), host));
  EXPECT_EQ(x, (std::vector<float>{7, 0, 41}));
}

// The preconditioner stays that of the first matrix, and the solver outlasts the handle.
TEST_P(DynamicApi, FeedsAmgAndServesAsTheOperator) {
  Caller alone;
  ASSERT_EQ(alone.open(backend(), true), CAIRN_SUCCESS);
  const HostMatrix before = laplacian(24);
  const Numbers b = random_vector(before.height(), 1);
  for (const char* method : {"cg", "gmres"}) {
    OwnedDynamic a = empty_matrix(alone.context(), "float", before.height(), before.width);
    EXPECT_SUCCESS(edit<float>(cairn_dynamic_add, a, before));
    cairn_matrix* converted = nullptr;
    EXPECT_SUCCESS(cairn_dynamic_to_matrix(a.get(), &converted));
    const Owned<cairn_matrix> copy(converted);
    const auto solver = alone.solver(converted, {{"krylov", method}});
    EXPECT_SUCCESS(cairn_solver_set_dynamic_operator(solver.get(), a.get()));

    HostMatrix contact{std::vector<HostRow>(before.height()), before.width}, after = before;
    for (const GlobalIndex i : {30, 500}) {
      for (const GlobalIndex j : {30, 500}) after.rows[i][j] += contact.rows[i][j] = i == j ? 2 : -2;
    }
    EXPECT_SUCCESS(edit<float>(cairn_dynamic_add, a, contact));
    a.reset();
    EXPECT_EQ(alone.entries(converted), before);
    EXPECT_LE(relative_residual(after, alone.solution(solver.get(), b), b), 1e-8);
    EXPECT_SUCCESS(cairn_solver_set_dynamic_operator(solver.get(), nullptr));
    EXPECT_LE(relative_residual(before, alone.solution(solver.get(), b), b), 1e-8);
  }
  EXPECT_EQ(statistic(alone.context(), "live_bytes"), 0);
}

// Refuses the first allocation of a batch, then the second, and so on, until the batch needs no more.
TEST_P(DynamicApi, AppliesABatchWhollyOrNotAtAllWhenMemoryRunsOut) {
  if (!on_host()) GTEST_SKIP() << "the allocator hands out host memory";
  int granted = -1;
  const auto allocate = [](std::size_t bytes, void* left) {
    return (*static_cast<int*>(left))-- == 0 ? nullptr : std::aligned_alloc(256, (bytes + 255) / 256 * 256);
  };
  const auto release = [](void* memory, std::size_t /*bytes*/, void* /*left*/) { std::free(memory); };
  EXPECT_SUCCESS(cairn_context_set_allocator(context(), allocate, release, &granted));
  const HostMatrix before = identity(20), after = shifted(tridiagonal(20), 1);
  for (int refused = 0; granted < 0; ++refused) {
    const OwnedDynamic a = empty_matrix(context(), "double", 20, 20);
    EXPECT_SUCCESS(edit(cairn_dynamic_set, a, before));
    granted = refused;
    const cairn_status status = edit(cairn_dynamic_add, a, tridiagonal(20));
    const int left = std::exchange(granted, -1);
    EXPECT_THAT(status, ::testing::AnyOf(CAIRN_SUCCESS, CAIRN_OUT_OF_MEMORY));
    EXPECT_EQ(entries_of(a), status == CAIRN_SUCCESS ? after : before);
    granted = left;
  }
}

TEST_P(DynamicApi, NamesBadArguments) {
  cairn_dynamic* none = nullptr;
  expect_invalid(cairn_dynamic_create(context(), "complex_float", 1, 1, &none), "the choices are float, double");
  expect_invalid(cairn_dynamic_create(context(), "float", -1, 1, &none), "the number of rows is negative");
  expect_failure(cairn_dynamic_create(context(), "float", 1, 1LL << 40, &none), CAIRN_TOO_LARGE, "columns");
  expect_invalid(cairn_dynamic_clear(none), "'matrix' is null");

  const OwnedDynamic a = empty_matrix(context(), "double", 2, 3);
  const int64_t zero = 0;
  Numbers x(4);
  expect_invalid(edit(cairn_dynamic_set, a, two_rows({{3, 1}}, {})), "columns[0] is 4, out of range");
  expect_invalid(edit(cairn_dynamic_set, a, two_rows({}, {{2, NAN}})), "row 2 and column 3 is not finite");
  expect_invalid(cairn_dynamic_add(a.get(), 1, &zero, &zero, nullptr, 0, host), "'values' is null");
  expect_invalid(cairn_dynamic_edit(a.get(), 1, nullptr, &zero, &zero, x.data(), 0, host), "'edits' is null");
  expect_invalid(cairn_dynamic_erase(a.get(), -1, &zero, &zero, 0, host), "negative");
  expect_invalid(cairn_dynamic_apply(a.get(), &x[0], &x[2], host), "x and y overlap");
  expect_invalid(cairn_solver_set_dynamic_operator(solver(nullptr).get(), a.get()),
                 ranks().alone() ? "not square: it has 2 rows and 3 columns" : "only in a context of one rank");
  EXPECT_EQ(entries_of(a), two_rows({}, {}));
}

}  // namespace
}  // namespace cairn::api
