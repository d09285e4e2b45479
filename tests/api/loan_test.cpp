// Matrices on the caller's own arrays.
#include <cmath>
#include <set>

#include "device/array.hpp"
#include "tests/api/fixture.hpp"
#include "tests/support/contexts.hpp"
#include "tests/support/discretisations.hpp"

namespace cairn::api {
namespace {

class Loan : public ApiTest {
 protected:
  void SetUp() override {
    ApiTest::SetUp();
    if (!IsSkipped()) callers = make_test_context(on_host() ? test_backends().front() : gpu());
  }

  void lay_out(const HostMatrix& a) {
    const Partition rows = partition(a.height());
    const auto owns = [&](GlobalIndex column) { return column >= rows.first() && column < rows.end(); };
    std::set<GlobalIndex> ghosts;
    for (GlobalIndex row = rows.first(); row < rows.end(); ++row) {
      for (const auto& entry : a.rows[row]) {
        if (!owns(entry.first)) ghosts.insert(entry.first);
      }
    }
    column_map.assign(ghosts.begin(), ghosts.end());
    layout = {rows.local_size(), rows.local_size(), 0, 1, CAIRN_BLOCKS_BY_ROW};
    offsets = {0};
    columns.clear();
    numbers.clear();
    for (GlobalIndex row = rows.first(); row < rows.end(); ++row) {
      HostRow local;
      for (const auto& [column, value] : a.rows[row]) {
        const Count ghost = std::distance(ghosts.begin(), ghosts.find(column));
        local[owns(column) ? column - rows.first() : rows.local_size() + ghost] = value;
      }
      for (const auto& [column, value] : local) {
        columns.push_back(static_cast<Index>(column));
        numbers.push_back(value);
      }
      offsets.push_back(static_cast<Index>(columns.size()));
    }
  }

  cairn_status lend(Owned<cairn_matrix>& matrix, cairn_type type_of_values = CAIRN_DOUBLE) {
    lent = {upload(*callers, offsets), upload(*callers, columns), upload(*callers, numbers)};
    callers->runtime().synchronize();
    const cairn_csr rows{{lent.offsets.data(), CAIRN_INT32, CAIRN_MEMORY_DEVICE},
                         {lent.columns.data(), CAIRN_INT32, CAIRN_MEMORY_DEVICE},
                         {lent.values.data(), type_of_values, CAIRN_MEMORY_DEVICE}};
    const cairn_array map{column_map.data(), CAIRN_INT64, CAIRN_MEMORY_HOST};
    cairn_matrix* made = nullptr;
    const cairn_status status =
        cairn_matrix_borrow_csr(context(), &layout, &rows, static_cast<Count>(column_map.size()), &map, &made);
    matrix.reset(made);
    return status;
  }

  cairn_status overwrite(cairn_matrix* matrix) {
    if (!numbers.empty()) callers->runtime().upload(lent.values.data(), numbers.data(), lent.values.bytes());
    callers->runtime().synchronize();
    const cairn_array values{lent.values.data(), CAIRN_DOUBLE, CAIRN_MEMORY_DEVICE};
    return cairn_matrix_borrow_values(matrix, &values);
  }

  static TestBackend gpu() { return {backend(), std::string(backend()) == "cuda" ? Backend::cuda : Backend::hip}; }

  std::shared_ptr<Context> callers;
  cairn_layout layout{};
  std::vector<Index> offsets, columns;
  std::vector<GlobalIndex> column_map;
  Numbers numbers;
  struct {
    Array<Index> offsets, columns;
    Array<double> values;
  } lent;
  const HostMatrix a = laplacian(40);
  const Numbers b = random_vector(a.height(), 1);
};
CAIRN_API_SUITE(Loan, each_backend());

TEST_P(Loan, SolvesAsACopyDoesWithoutHoldingOne) {
  lay_out(a);
  const double empty = statistic(context(), "live_bytes");
  Owned<cairn_matrix> borrowed;
  ASSERT_EQ(lend(borrowed), CAIRN_SUCCESS);
  const double held = statistic(context(), "live_bytes");
  const Owned<cairn_matrix> copied = matrix(a);
  const double of_copy = statistic(context(), "live_bytes") - held;
  EXPECT_GE(of_copy - (held - empty), 12.0 * static_cast<double>(numbers.size()));
  EXPECT_EQ(entries(borrowed.get()).rows, a.rows);
  for (const char* preconditioner : {"amg", "ilu", "jacobi"}) {
    const Settings settings{{"preconditioner", preconditioner}};
    EXPECT_EQ(solution(solver(borrowed.get(), settings).get(), b), solution(solver(copied.get(), settings).get(), b));
  }
  EXPECT_EQ(download(*callers, lent.offsets), offsets);
  EXPECT_EQ(download(*callers, lent.columns), columns);
  EXPECT_EQ(download(*callers, lent.values), numbers);
}

TEST_P(Loan, FollowsValuesThatChangeInPlace) {
  lay_out(a);
  Owned<cairn_matrix> borrowed;
  ASSERT_EQ(lend(borrowed), CAIRN_SUCCESS);
  const Owned<cairn_solver> amg = solver(borrowed.get());
  solution(amg.get(), b);
  for (const bool refreshes : {false, true}) {
    const HostMatrix changed = shifted(scaled(a, refreshes ? 2 : 1.5), 0.01);
    lay_out(changed);
    ASSERT_EQ(overwrite(borrowed.get()), CAIRN_SUCCESS);
    EXPECT_EQ(entries(borrowed.get()).rows, changed.rows);
    EXPECT_EQ(refreshes ? cairn_solver_refresh(amg.get()) : CAIRN_SUCCESS, CAIRN_SUCCESS);
    EXPECT_LE(relative_residual(changed, solution(amg.get(), b), b), 1e-8);
    EXPECT_EQ(statistic(amg.get(), "fallbacks"), 0);
  }
}

TEST_P(Loan, SeesAChangeInPlaceWhileAnotherSolverHoldsTheOldValues) {
  const HostMatrix closed = closed_box({{40, 40, 1}});
  lay_out(closed);
  Owned<cairn_matrix> borrowed;
  ASSERT_EQ(lend(borrowed), CAIRN_SUCCESS);
  const Owned<cairn_solver> amg = solver(borrowed.get());
  const Owned<cairn_solver> holder = solver(borrowed.get(), {{"preconditioner", "ilu"}});
  Numbers balanced(closed.height());
  balanced.front() = 1;
  balanced.back() = -1;
  solution(amg.get(), balanced);

  const HostMatrix open = shifted(closed, 0.01);
  lay_out(open);
  ASSERT_EQ(overwrite(borrowed.get()), CAIRN_SUCCESS);
  const Numbers ones(open.height(), 1);
  EXPECT_LE(relative_residual(open, solution(amg.get(), ones), ones), 1e-8);
}

TEST_P(Loan, CopiesNewValuesInTheLentOrderAndLeavesTheLentOnes) {
  lay_out(a);
  Owned<cairn_matrix> borrowed;
  ASSERT_EQ(lend(borrowed), CAIRN_SUCCESS);
  const Numbers first = numbers;
  lay_out(scaled(a, 3));
  ASSERT_EQ(cairn_matrix_set_values(borrowed.get(), numbers.data(), CAIRN_MEMORY_HOST), CAIRN_SUCCESS);
  EXPECT_EQ(entries(borrowed.get()).rows, scaled(a, 3).rows);
  EXPECT_EQ(download(*callers, lent.values), first);
}

TEST_P(Loan, LendsValuesOnlyToAPatternThatWasLent) {
  lay_out(a);
  Owned<cairn_matrix> borrowed;
  ASSERT_EQ(lend(borrowed), CAIRN_SUCCESS);
  const Owned<cairn_matrix> other = matrix(a);
  expect_invalid(overwrite(other.get()), "can borrow values");
  ASSERT_EQ(cairn_matrix_assign(other.get(), borrowed.get(), nullptr), CAIRN_SUCCESS);
  ASSERT_EQ(cairn_matrix_truncate(borrowed.get(), 0.5, 0), CAIRN_SUCCESS);
  expect_invalid(overwrite(borrowed.get()), "can borrow values");
  EXPECT_EQ(download(*callers, lent.values), numbers);
  lay_out(scaled(a, 3));
  ASSERT_EQ(overwrite(other.get()), CAIRN_SUCCESS);
  EXPECT_EQ(entries(other.get()).rows, scaled(a, 3).rows);
}

TEST_P(Loan, RefusesWhatItCannotUseInPlace) {
  Owned<cairn_matrix> borrowed;
  const auto expect_refused = [&](const auto& spoil, const std::string& text) {
    lay_out(a);
    if (last_rank()) spoil();
    expect_invalid(lend(borrowed), text);
  };
  expect_refused([&] { std::swap(columns[0], columns[1]); }, "columns[1] on rank");
  expect_refused([&] { columns[1] = columns[0]; }, "does not exceed the column before it");
  expect_refused([&] { columns.back() = 1 << 20; }, "out of range");
  expect_refused([&] { offsets[2] = 0; }, "below the offset before it");
  expect_refused([&] { numbers.back() = NAN; }, "in row 1599, column 1599");
  expect_refused([&] { layout.base = 1; }, "must count from 0");
  expect_refused([&] { layout.block_size = 2; }, "must have the block size 1");
  expect_refused([&] { column_map.push_back(a.width - 1); }, "name only other ranks' columns");
  expect_refused([&] { column_map.push_back(a.width); }, "out of range");
  lay_out(a);
  expect_invalid(lend(borrowed, CAIRN_FLOAT), "'values' can be lent only if it holds doubles");
  ASSERT_EQ(lend(borrowed), CAIRN_SUCCESS);
  if (last_rank()) numbers.front() = INFINITY;
  expect_invalid(overwrite(borrowed.get()), "is not finite");
}

}  // namespace
}  // namespace cairn::api
