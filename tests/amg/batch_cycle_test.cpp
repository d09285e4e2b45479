// The cycle on several right-hand sides at once, its results as floats, and the solves that use both.
#include "amg/hierarchy.hpp"
#include "krylov/krylov.hpp"
#include "parcsr/operators/matrix_operator.hpp"
#include "tests/amg/serial_cycle.hpp"

namespace cairn {
namespace {

using reference::GivenLevels;

class BatchCycle : public OnGivenLevels {
 protected:
  template <class Result>
  void expect_as_alone(Cycle& cycle, Count rows, int count, bool with_dots, double tolerance) {
    SCOPED_TRACE(concatenate(count, " columns of ", sizeof(Result), " bytes"));
    std::vector<Array<double>> given;
    std::vector<Array<Result>> results;
    Columns<const double> r;
    Columns<Result> z;
    for (int k = 0; k < count; ++k) {
      r.add(given.emplace_back(dealt(random_vector(rows, k))));
      z.add(results.emplace_back(context(), cycle.rows()));
    }
    const Array<Batch<double>> dots(context(), with_dots ? 1 : 0);
    double unit = 1;
    if constexpr (std::is_same_v<Result, float>) {
      cycle.float_results()->apply_to_floats(r, z, dots);
      unit = cycle.float_results()->unit();
    } else {
      cycle.apply_many(r, z, dots);
    }
    for (int k = 0; k < count; ++k) {
      const Numbers expected = applied(cycle, random_vector(rows, k));
      expect_near(scaled(whole(results[k]), unit), expected, tolerance);
      if (!with_dots) continue;
      EXPECT_NEAR(ranks().sum(read_back(context(), dots.data())[k]) / dot(random_vector(rows, k), expected), 1,
                  tolerance);
    }
  }

  void expect_as_alone(const GivenLevels& levels, const CycleOptions& options, std::initializer_list<int> counts) {
    const auto cycle = make_cycle(levels, options, true);
    const bool full = options.precision == Precision::full;
    cycle->reserve_columns(std::max(counts));
    for (const int count : counts) {
      expect_as_alone<double>(*cycle, levels.a[0].height(), count, true, full ? 1e-12 : 2e-5);
      if (!full) expect_as_alone<float>(*cycle, levels.a[0].height(), count, count > 1, 2e-5);
    }
  }

  static HostMatrix sample(Count size = 46, int neighbours = 4) {
    return shifted(graph_laplacian({size, neighbours}), 0.3);
  }
};
CAIRN_ON_EACH_BACKEND(BatchCycle);

TEST_P(BatchCycle, EachCountAndPrecision) {
  const GivenLevels levels(on_gpu() ? sample(9000, 20) : sample(), on_gpu() ? 5 : 3);
  for (const Precision precision : {Precision::full, Precision::single, Precision::mixed}) {
    CycleOptions options = plain_options();
    options.precision = precision;
    options.sweeps = 2;
    expect_as_alone(levels, options, {10, 1, 5});
    if (precision == Precision::mixed) for_each_deal([&] { expect_as_alone(levels, options, {2}); });
  }
}

TEST_P(BatchCycle, EachKindOfCycle) {
  GivenLevels levels(sample(), 3);
  levels.rows_per_node = 2;
  const std::vector<std::function<void(CycleOptions&)>> changes = {
      [](auto& options) { options.cycle = CycleShape::w; },
      [](auto& options) { options.sweep_order = SweepOrder::ffc, options.down_sweeps = 0; },
      [](auto& options) { options.up_sweeps = 0; },
      [](auto& options) { options.coarse_solver = CoarseSolver::smoother; },
      [](auto& options) { options.smoother = Smoother::block_jacobi; },
      [](auto& options) { options.smoother = Smoother::gauss_seidel; }};
  for (std::size_t k = 0; k < changes.size(); ++k) {
    SCOPED_TRACE(concatenate("change ", k));
    CycleOptions options = plain_options();
    options.precision = Precision::mixed;
    changes[k](options);
    expect_as_alone(levels, options, {3});
  }
  expect_as_alone(GivenLevels(sample(9), 1), plain_options(), {3});
}

TEST_P(BatchCycle, SolvesTakeTheIterationsThatTheyTakeAlone) {
  const HostMatrix matrix = scaled(laplacian(on_gpu() ? 150 : 8), 1e-120);
  const Count rows = matrix.height();
  Options options;
  options.max_coarse_rows = 10;
  options.precision = Precision::mixed;
  Hierarchy hierarchy(context(), stored(matrix), options);
  MatrixOperator a(context(), stored(matrix), Provider::cairn);
  const std::size_t held = context().pool().live_bytes();
  for (int method = 1; method <= static_cast<int>(KrylovMethod::single_reduction_cg); ++method) {
    SCOPED_TRACE(concatenate("method ", method));
    const KrylovSettings settings{static_cast<KrylovMethod>(method), 1e-9, 200, {30}, {}};
    std::vector<Array<double>> b, x;
    for (const double scale : {1.0, 1e-140, 1e100}) {
      b.push_back(dealt(scaled(random_vector(rows, 1), scale)));
      x.push_back(zeros<double>(context(), a.rows()));
    }
    const int alone = krylov_solve(a, hierarchy.cycle(), b[0], zeros<double>(context(), a.rows()), settings).iterations;
    const std::vector<KrylovResult> results = krylov_solve_many(a, hierarchy.cycle(), b, x, settings);
    for (std::size_t k = 0; k < b.size(); ++k) {
      EXPECT_NEAR(results[k].iterations, alone, 1);
      EXPECT_LT(norm(whole(b[k]) - matrix * whole(x[k])), 1e-9 * norm(whole(b[k])));
    }
  }
  EXPECT_EQ(context().pool().live_bytes(), held);
}

}  // namespace
}  // namespace cairn
