// What the solver decides by itself: defaults, fall-backs and refreshes.
#include "solver/solver.hpp"

#include <algorithm>

#include "amg/defaults/defaults.hpp"
#include "amg/defaults/remedies.hpp"
#include "amg/hierarchy.hpp"
#include "device/host/runtime.hpp"
#include "tests/support/distributed.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/threads.hpp"

namespace cairn {
namespace {

class Solves : public OnEachPartition {
 protected:
  // Solves from zero, checks the residual apart from the solver, and returns the iterations.
  int solve(Solver& solver, const HostMatrix& a) {
    const Numbers b = random_vector(a.height(), 5);
    const Array<double> x = dealt(Numbers(b.size(), 0));
    solver.solve(dealt(b), x);
    EXPECT_LE(norm(b - a * whole(x)), 1.001e-8 * norm(b));
    return solver.report().iterations;
  }

  std::shared_ptr<ParCsr> shared(const HostMatrix& a) { return std::make_shared<ParCsr>(stored(a)); }

  static Options small_coarsest() {
    Options options;
    options.max_coarse_rows = 10;
    return options;
  }
};
CAIRN_ON_EACH_BACKEND(Solves);

TEST_P(Solves, WithEachAggressiveInterpolation) {
  const HostMatrix a = laplacian(14);
  for (const auto kind : {AggressiveInterpolation::two_stage, AggressiveInterpolation::multipass}) {
    Solver solver(context(), small_coarsest());
    solver.options().aggressive_levels = 1;
    solver.options().aggressive_interpolation = kind;
    solver.setup(shared(a));
    EXPECT_TRUE(solver.report().levels.at(0).aggressive);
    EXPECT_LT(solver.report().levels.at(1).rows, a.height() / 5);
    EXPECT_LE(solve(solver, a), 20);
  }
}

// Flexible CG multiplies in doubles.
TEST_P(Solves, InFloatsAsFastAndAsFarAsInDoubles) {
  const HostMatrix a = shifted(graph_laplacian({400, 6}), 1e-3);
  const Numbers b = a * random_vector(400, 3);
  const auto iterations_of = [&](KrylovMethod method, Renumbering renumbering) {
    Solver solver(context(), small_coarsest());
    solver.options().renumbering = renumbering;
    solver.options().krylov = method;
    solver.options().tolerance = 1e-13;
    solver.options().fallback = false;
    solver.setup(shared(a));
    const Array<double> x = dealt(Numbers(400, 0));
    solver.solve(dealt(b), x);
    EXPECT_LE(norm(b - a * whole(x)), 1.01e-13 * norm(b));
    return solver.report().iterations;
  };
  for (const Renumbering choice : {Renumbering::off, Renumbering::on}) {
    EXPECT_LE(iterations_of(KrylovMethod::cg, choice), iterations_of(KrylovMethod::flexible_cg, choice) + 1);
  }
}

TEST_P(Solves, InFloatsUntilDoublesRunOutAndNoLonger) {
  const HostMatrix a = laplacian(20);
  const Numbers b = ones(400);
  Solver solver(context(), small_coarsest());
  solver.options().tolerance = 1e-30;
  solver.options().fallback = false;
  solver.setup(shared(a));
  const Array<double> x = dealt(Numbers(400, 0));
  EXPECT_THROW(solver.solve(dealt(b), x), Error);
  EXPECT_LE(norm(b - a * whole(x)), 1e-13 * norm(b));
  EXPECT_LT(solver.report().iterations, 250);
}

TEST_P(Solves, InFloatsOnlyWhileTheCycleHasThePresentValues) {
  const HostMatrix a = shifted(graph_laplacian({200, 6}), 1e-3);
  const ParCsr first = stored(a), second = stored(scaled(a, 1.5));
  Hierarchy hierarchy(context(), first, small_coarsest());
  EXPECT_EQ(hierarchy.rounded_system(first) != nullptr, context().limits().has_warps());
  EXPECT_EQ(hierarchy.rounded_system(second), nullptr);
  ASSERT_TRUE(hierarchy.refresh_finest(second));
  RoundedSystem* const rounded = hierarchy.rounded_system(second);
  ASSERT_EQ(rounded != nullptr, context().limits().has_warps());
  if (rounded == nullptr) return;
  const Array<float> own = dealt<float>(random_vector(200, 1)), p(context(), rounded->operand_size()),
                     q(context(), own.size());
  copy(context(), own.data(), own.size(), p.data());
  rounded->multiply(p, q, Array<double>(context(), 1));
  expect_near(whole(q), scaled(a * whole(own), 1.5 * rounded->unit()), 1e-6);
}

TEST_P(Solves, AfterARefreshThatTakesThePositiveCouplingsAway) {
  const HostMatrix plain = shifted(laplacian(12), 0.5);
  HostMatrix positive = plain;
  for (Count row = 0; row < plain.height(); ++row) {
    for (auto& [column, value] : positive.rows[row]) value = std::abs(value);
  }
  Solver solver(context(), small_coarsest());
  solver.options().precision = Precision::mixed;
  solver.options().refresh = Refresh::finest;
  const auto a = shared(positive);
  solver.setup(a);
  const ParCsr later = stored(plain);
  a->diag.values = later.diag.values;
  a->offd.values = later.offd.values;
  solver.refresh();
  solve(solver, plain);
}

TEST_P(Solves, WithSeparateComponentsOnOnlyTheirOwnEntries) {
  const HostMatrix a = shifted(tridiagonal(60), 1);  // all its couplings are between the two components
  Solver solver(context(), small_coarsest());
  solver.options().unknowns_per_node = 2;
  solver.options().components = Components::separate;
  solver.setup(shared(a));
  EXPECT_EQ(solver.report().levels.at(0).nonzeros, a.height());
  solve(solver, a);
}

TEST_P(Solves, AnIndefiniteMatrixByGmresOnceCgBreaksDown) {
  // With fewer negative eigenvalues, CG often converges by luck.
  const HostMatrix a = shifted(laplacian(5), -3.3);
  Solver solver(context(), small_coarsest());
  solver.setup(shared(a));
  EXPECT_EQ(solver.effective_options().krylov, KrylovMethod::cg);
  solve(solver, a);
  EXPECT_EQ(solver.effective_options().krylov, KrylovMethod::gmres);
  EXPECT_EQ(solver.effective_options().precision, Precision::full);
  EXPECT_EQ(solver.report().fallbacks, 2);

  solver.options().fallback = false;
  solver.setup(shared(a));
  expect_error(Status::not_converged, "broke down", [&] { solve(solver, a); });
}

TEST_P(Solves, AfterARefreshToValuesThatAreUnlikeTheFirst) {
  const HostMatrix first = laplacian(10);
  HostMatrix drifting = first;
  for (GlobalIndex i = 1; i < drifting.height(); ++i) {
    if (drifting.rows[i].count(i - 1) != 0) drifting.rows[i][i - 1] = -0.5;
  }
  for (const Refresh kind : {Refresh::finest, Refresh::galerkin}) {
    Solver solver(context(), small_coarsest());
    solver.options().refresh = kind;
    const auto matrix = shared(first);
    solver.setup(matrix);
    const int fresh = solve(solver, first);

    *matrix = stored(scaled(first, 0x1p200));
    solver.refresh();
    EXPECT_EQ(solve(solver, scaled(first, 0x1p200)), fresh);
    EXPECT_EQ(solver.effective_options().precision, Precision::mixed);

    *matrix = stored(scaled(drifting, 0x1p200));
    solver.refresh();
    EXPECT_EQ(solver.effective_options().krylov, KrylovMethod::gmres);
  }
}

TEST_P(Solves, WithTheSameCycleAfterARefreshWithoutNewValues) {
  const HostMatrix a = shifted(graph_laplacian({300, 4}), 0.1);
  Solver solver(context(), small_coarsest());
  const auto matrix = shared(a);
  solver.setup(matrix);
  const Array<double> r = dealt(random_vector(a.height(), 1)), z = clone(context(), r);
  const auto applied = [&] {
    solver.apply(r, z, false);
    return whole(z);
  };
  const Numbers first = applied();
  solver.refresh();
  EXPECT_EQ(applied(), first);

  // No solve has shown how stale the coarse levels are, so they follow even a small change.
  *matrix = stored(scaled(a, 1.0625));
  solver.refresh();
  expect_near(scaled(applied(), 1.0625), first, 0x1p-7);
}

TEST(RefreshPolicy, DoesMoreOnlyWhileIterationsStayHigh) {
  RefreshPolicy policy;
  const auto after = [&](int iterations) {
    policy.note_solve(iterations);
    const Refresh next = policy.next();
    policy.note_refresh(next);
    return next;
  };
  EXPECT_EQ(after(12), Refresh::finest);
  EXPECT_EQ(after(15), Refresh::finest);
  EXPECT_EQ(after(20), Refresh::galerkin);
  EXPECT_EQ(after(13), Refresh::finest);
  EXPECT_EQ(after(20), Refresh::galerkin);
  EXPECT_EQ(after(20), Refresh::setup);
  EXPECT_EQ(after(20), Refresh::finest);  // the new measure
}

TEST(RefreshPolicy, DoesWhatTheDriftOfTheValuesAsksFor) {
  RefreshPolicy policy;
  policy.note_solve(12);
  const Drift slight{0.1, 0.1, 0.1}, uniform{10, 0, 0}, uneven{3, 3, 0}, less_dominant{0.1, 0, 6};
  EXPECT_EQ(policy.next(slight, slight), Refresh::finest);
  EXPECT_EQ(policy.next(uniform, uniform), Refresh::galerkin);
  EXPECT_EQ(policy.next(uniform, slight), Refresh::finest);
  EXPECT_EQ(policy.next(uneven, slight), Refresh::setup);
  EXPECT_EQ(policy.next(less_dominant, slight), Refresh::setup);
}

TEST(Defaults, KeepWhatIsGivenAndAvoidRisksWithStretchedCellsOrWideRanges) {
  const MatrixProperties even{true, 1000000, 0, 6, 6, 2};
  EXPECT_FALSE(with_defaults({}, even, {}).aggressive_levels);
  EXPECT_EQ(with_defaults({}, even, {}).precision, Precision::mixed);

  MatrixProperties jumping = even;
  jumping.spread = 3;
  jumping.positive_share = 0.3;
  EXPECT_EQ(with_defaults({}, jumping, {}).aggressive_levels, 0);
  jumping.smallest_diagonal = 1e-30;
  EXPECT_EQ(with_defaults({}, jumping, {}).precision, Precision::full);

  Options given;
  given.precision = Precision::single;
  given.aggressive_levels = 2;
  given.sweeps = 3;
  const Options chosen = with_late_defaults(with_defaults(given, jumping, {}), jumping, {}, true, 0.1);
  EXPECT_EQ(chosen.precision, Precision::single);
  EXPECT_EQ(chosen.aggressive_levels, 2);
  EXPECT_EQ(chosen.coarse_sweeps, 3);
}

TEST(Remedies, EndAndLeadToDoubleAndAStrongerSmootherButKeepWhatIsGiven) {
  for (const bool symmetric : {true, false}) {
    const MatrixProperties matrix{symmetric, 1000000, 0, 6, 6, 2};
    const auto chosen = [&](const Options& given) {
      Options used = with_late_defaults(with_defaults(given, matrix, {}), matrix, {}, true, 0.1);
      used.max_levels = most_levels;
      return used;
    };
    const Options first = chosen({});
    EXPECT_TRUE(remedies(first, first, matrix, {}).empty());
    Options given;
    for (int step = 0; step < 3; ++step) {
      const std::vector<Remedy> left = remedies(given, chosen(given), matrix, {});
      if (!left.empty()) given = with_settings(given, left.front().settings);
    }
    const Options last = chosen(given);
    EXPECT_TRUE(remedies(given, last, matrix, {}).empty());
    EXPECT_EQ(last.precision, Precision::full);
    EXPECT_EQ(last.aggressive_levels, 0);
    EXPECT_TRUE(symmetric ? last.sweeps > first.sweeps : last.smoother == Smoother::ilu);
  }
}

TEST(Remedies, KeepTheLevelsOnlyIfNothingButSweepsChanges) {
  const MatrixProperties matrix{true, 1000000, 0, 6, 6, 2};
  const Options used = with_late_defaults(with_defaults({}, matrix, {}), matrix, {}, true, 0.1);
  std::vector<OptionValues> without_setup;
  for (const Remedy& remedy : remedies({}, used, matrix, {})) {
    if (remedy.changes_only_sweeps) without_setup.push_back(remedy.settings);
  }
  EXPECT_EQ(without_setup, (std::vector<OptionValues>{{{"sweeps", "4"}, {"coarse_sweeps", "2"}}}));
}

// Drivers reach a back end's memory only through these two calls.
class WatchedRuntime : public HostRuntime {
 public:
  std::size_t largest_transfer = 0;

  void upload(void* to, const void* host, std::size_t bytes) override { note(to, host, bytes); }
  void download(void* host, const void* from, std::size_t bytes) override { note(host, from, bytes); }

 private:
  void note(void* to, const void* from, std::size_t bytes) {
    largest_transfer = std::max(largest_transfer, bytes);
    copy(to, from, bytes);
  }
};

TEST(OneRank, MovesOnlyScalarsBetweenHostAndDevice) {
  const auto runtime = std::make_shared<WatchedRuntime>();
  Context context(runtime);
  const HostMatrix a = laplacian(60);
  const auto matrix = std::make_shared<ParCsr>(scatter(context, a));
  const Array<double> b = upload(context, random_vector(a.height(), 1));
  ASSERT_GE(runtime->largest_transfer, b.bytes());
  for (const KrylovMethod method : {KrylovMethod::cg, KrylovMethod::gmres}) {
    runtime->largest_transfer = 0;
    Solver solver(context, {});
    solver.options().krylov = method;
    solver.options().aggressive_levels = 1;
    solver.setup(matrix);
    solver.solve(b, zeros<double>(context, b.size()));
    EXPECT_LE(runtime->largest_transfer, sizeof(double));
  }
}

TEST(SolvesOnThreads, GiveTheBitsOfOneThread) {
  const auto context = make_test_context({"host", Backend::host});
  const HostMatrix a = shifted(graph_laplacian({6000, 8}), 1e-3);
  const auto matrix = std::make_shared<ParCsr>(scatter(*context, a));
  const Numbers b = random_vector(a.height(), 1);
  const auto solution_on = [&](int threads, int aggressive_levels) {
    const Threads team(threads);
    Solver solver(*context, {});
    solver.options().aggressive_levels = aggressive_levels;
    solver.setup(matrix);
    const Array<double> x = zeros<double>(*context, matrix->diag.rows);
    solver.solve(upload(*context, local_part(b, matrix->rows)), x);
    return gather(context->ranks(), download(*context, x));
  };
  for (const int aggressive_levels : {0, 1}) {
    const Numbers alone = solution_on(1, aggressive_levels);
    EXPECT_LE(norm(b - a * alone), 1.001e-8 * norm(b));
    for (const int threads : {2, 24}) EXPECT_TRUE(solution_on(threads, aggressive_levels) == alone) << threads;
  }
}

}  // namespace
}  // namespace cairn
