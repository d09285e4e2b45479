#include "parcsr/operators/ldlt_operator.hpp"
#include "tests/ldlt/problems.hpp"
#include "tests/support/distributed.hpp"
#include "tests/support/expect_error.hpp"

namespace cairn {
namespace {

class LdltSolve : public OnEachPartition {
 protected:
  Numbers solution(LdltOperator& inverse, const Numbers& b) {
    const Array<double> own = dealt(b);
    const Array<double> x(context(), own.size());
    inverse.apply(own, x);
    return whole(x);
  }

  void expect_solves(const HostMatrix& a, double tolerance) {
    LdltOperator inverse(context(), joined(a));
    const Numbers b = random_vector(a.height(), 1);
    EXPECT_LE(norm(a * solution(inverse, b) - b), tolerance * norm(b));
  }

  void expect_refused(const HostMatrix& a, const std::string& text) {
    expect_error(Status::invalid_input, text, [&] { const LdltOperator inverse(context(), joined(a)); });
  }
};
CAIRN_ON_EACH_BACKEND(LdltSolve);

TEST_P(LdltSolve, MatchesDenseElimination) {
  for (const HostMatrix& a : {tridiagonal(1), tridiagonal(3), identity(7), scaled(laplacian(9), -1), indefinite(90)}) {
    const Numbers b = random_vector(a.height(), 2);
    const Numbers expected = dense_solution(a, b);
    for_each_deal([&] {
      LdltOperator inverse(context(), joined(a));
      expect_near(solution(inverse, b), expected, 1e-13);
    });
  }
}

TEST_P(LdltSolve, SolvesLaplacians) {
  expect_solves(laplacian(on_gpu() ? 200 : 40), 1e-12);
  expect_solves(cube_laplacian(on_gpu() ? 28 : 12), 1e-13);
}

TEST_P(LdltSolve, SolvesMatricesOfOddShapes) {
  expect_solves(identity(3000), 0);
  expect_solves(arrow(3000), 1e-13);
  expect_solves(shifted(tridiagonal(3000), 1), 1e-14);
  expect_solves(indefinite(1000), 1e-14);
  expect_solves(HostMatrix{}, 0);
}

TEST_P(LdltSolve, SolvesIndefiniteSystemsWithoutDominance) {
  expect_solves(shifted(laplacian(30), -0.7), 1e-10);
  // [A I; I -A/100], whose pivots exist in any order.
  const HostMatrix a = laplacian(12);
  HostMatrix saddle = identity(288);
  for (Count row = 0; row < 144; ++row) {
    for (const auto& [column, value] : a.rows[row]) {
      saddle.rows[row][column] = value;
      saddle.rows[row + 144][column + 144] = -value / 100;
    }
    saddle.rows[row][row + 144] = saddle.rows[row + 144][row] = 1;
  }
  expect_solves(saddle, 1e-13);
}

TEST_P(LdltSolve, DoesNotDependOnTheScale) {
  for (const double factor : {1e-290, 1e290}) expect_solves(scaled(laplacian(8), factor), 1e-14);
}

TEST_P(LdltSolve, TakesZerosThatAreStoredOnOneSide) {
  HostMatrix a = laplacian(8);
  a.rows[3][60] = a.rows[50][7] = 0;
  expect_solves(a, 1e-14);
}

TEST_P(LdltSolve, AddsInTheFreeRowsOnly) {
  HostMatrix a = laplacian(7);
  HostMatrix reduced = a;
  Numbers flags = ones(49);
  Numbers b = random_vector(49, 3);
  for (const Count fixed : {0, 1, 7, 20, 48}) {
    flags[fixed] = b[fixed] = 0;
    for (HostRow& row : reduced.rows) row.erase(fixed);
    a.rows[fixed] = reduced.rows[fixed] = {{fixed, 1}};  // which leaves `a` symmetric in its free part only
  }
  const Numbers expected = dense_solution(reduced, b);
  const Numbers start = random_vector(49, 4);
  b[20] = NAN;
  for_each_deal([&] {
    const Numbers own = local_part(flags, partition(49));
    LdltOperator inverse(context(), joined(a), ldlt::Flaws::refuse, {own.begin(), own.end()});
    expect_near(solution(inverse, b), expected, 1e-14);
    const Array<double> y = dealt(start);
    inverse.update(dealt(b), y, {-2.5, true});
    expect_near(whole(y), start + scaled(expected, -2.5), 1e-14);
  });
}

TEST_P(LdltSolve, FollowsNewValuesAndNewPatterns) {
  const Numbers b = random_vector(64, 5);
  LdltOperator inverse(context(), joined(laplacian(8)));
  for (const HostMatrix& a : {shifted(laplacian(8), 3), tridiagonal(64), scaled(tridiagonal(64), -2)}) {
    inverse.refactor(joined(a));
    expect_error(Status::invalid_input, "zero pivot", [&] { inverse.refactor(joined(scaled(a, 0))); });
    expect_error(Status::invalid_input, "zero pivot", [&] { inverse.refactor(joined(scaled(identity(64), 0))); });
    expect_near(solution(inverse, b), dense_solution(a, b), 1e-13);
  }
}

TEST_P(LdltSolve, NamesWhatIsWrong) {
  HostMatrix a = laplacian(6);
  a.rows[20][21] = -1.000001;
  expect_refused(a, "symmetric matrix, but the entry (20, 21) is -1.000001 and (21, 20) is -1 ");
  a.rows[20].erase(21);
  expect_refused(a, "the entry (21, 20) is -1 and (20, 21) is 0 ");
  a.rows[20][21] = INFINITY;
  expect_refused(a, "not finite in row 20 ");

  a = identity(30);
  a.rows[17].clear();
  expect_refused(a, "zero pivot in row 17 ");
  expect_refused(graph_laplacian({300, 6}), "zero pivot in row ");
  expect_refused({{{{0, 1e-14}, {1, 1}}, {{0, 1}, {1, 1e-14}}}, 2}, "too small for an accurate factor");
  expect_refused(random_matrix(6, 9, 1, 3, 1), "6 rows and 9 columns");
}

TEST_P(LdltSolve, SolvesConsistentSingularSystemsOnRequest) {
  HostMatrix a = graph_laplacian({200, 6});
  a.rows.resize(a.width = 201);  // and a row without entries
  const Numbers b = a * random_vector(201, 6);
  for_each_deal([&] {
    LdltOperator inverse(context(), joined(a), ldlt::Flaws::tolerate);
    const Numbers x = solution(inverse, b);
    expect_near(a * x, b, 1e-12);
    EXPECT_LT(norm(x), 100);
  });
}

TEST_P(LdltSolve, RepeatsToTheBit) {
  const bool emulated = GetParam().backend == Backend::emulator;
  const HostMatrix a = cube_laplacian(on_gpu() ? 24 : 8);
  const Numbers b = random_vector(a.height(), 7);
  LdltOperator inverse(context(), joined(a));
  LdltOperator twin(context(), joined(a));
  // Two right-hand sides take turns, so that no apply could do with what the former one has left.
  const std::array expected{solution(twin, b), solution(twin, scaled(b, -3))};
  const std::array right{dealt(b), dealt(scaled(b, -3))};
  const Array<double> x(context(), right[0].size());
  const Partition rows = partition(a.height());
  for (int run = 0; run < (emulated || !ranks().alone() ? 4 : 1000); ++run) {
    inverse.apply(right[run % 2], x);
    ASSERT_EQ(download(context(), x), local_part(expected[run % 2], rows)) << "in apply " << run;
  }
}

TEST_P(LdltSolve, ARecordedApplySeesNewValues) {
  if (!ranks().alone()) GTEST_SKIP() << "only one rank's applies can be recorded";
  const HostMatrix a = laplacian(20);
  const Numbers b = random_vector(400, 8);
  LdltOperator inverse(context(), joined(a));
  const Numbers x = solution(inverse, b);
  const Array<double> right = dealt(b);
  const Array<double> y = zeros<double>(context(), 400);
  const std::function<void()> work = [&] { inverse.update(right, y, {1, true}); };
  const auto replay = context().runtime().record(work);
  context().pool().reset_peak();
  replay();
  replay();
  if (on_gpu()) {
    EXPECT_EQ(context().pool().peak_bytes(), context().pool().live_bytes());
  }
  inverse.refactor(joined(scaled(a, 4)));
  replay();
  expect_near(whole(y), scaled(x, 2.25), 1e-14);
}

}  // namespace
}  // namespace cairn
