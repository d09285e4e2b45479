// The V-cycle, on given levels and on those that a Hierarchy builds.
#include "amg/hierarchy.hpp"
#include "amg/solve/smoothers/schedule.hpp"
#include "tests/amg/reference.hpp"
#include "tests/support/distributed.hpp"
#include "tests/support/reference_truncation.hpp"

namespace cairn {
namespace {

using reference::Multigrid;

// Nothing is left to an automatic choice.
Options fixed_options(Precision precision = Precision::full) {
  Options options;
  options.strength_threshold = 0.25;
  options.max_row_sum = 0.9;
  options.interpolation = Interpolation::extended_i;
  options.aggressive_levels = 0;
  options.truncation_factor = 0;
  options.max_interpolation_entries = 4;
  options.max_coarse_rows = 10;
  options.max_levels = 25;
  options.row_scaling = RowScaling::off;
  options.smoother = Smoother::l1_jacobi;
  options.smoother_weight = 1.3;
  options.sweeps = 1;
  options.components = Components::coupled;
  options.precision = precision;
  return options;
}

double rounding_of(Precision precision) {
  if (precision == Precision::full) return 1e-12;
  return precision == Precision::single ? 1e-5 : 0x1p-8;
}

// What a Hierarchy should be, under options that came from fixed_options().
Multigrid serial_multigrid(const HostMatrix& a, const Options& options = fixed_options()) {
  Multigrid multigrid{
      {a}, {}, options.smoother != Smoother::jacobi, Numbers(*options.sweeps, *options.smoother_weight)};
  std::vector<int> components(a.height());
  for (int i = 0; i < a.height(); ++i) components[i] = i % options.unknowns_per_node;
  for (int level = 1; level < options.max_levels && multigrid.a.back().height() > options.max_coarse_rows; ++level) {
    const HostMatrix fine = reference::decoupled(multigrid.a.back(), components);
    const HostMatrix strong = reference::strong_part(fine);
    const reference::CoarsePoints coarse = reference::pmis(strong);
    if (coarse.empty()) break;
    for (const auto& [point, number] : coarse) components[number] = components[point];
    const HostMatrix& p = multigrid.p.emplace_back(truncated(reference::extended_i(fine, strong, coarse), 0, 4));
    multigrid.a.push_back(transposed(p) * multigrid.a.back() * p);
  }
  multigrid.solves_coarsest = multigrid.a.back().height() <= options.max_coarse_rows;
  return multigrid;
}

// Its values are irregular, so that rounding decides no tie in setup.
HostMatrix sample(bool symmetric = true) { return shifted(graph_laplacian({200, 4, symmetric, 0.1}), 0.05); }

class VCycle : public OnEachPartition {
 protected:
  void expect_cycle(const Multigrid& multigrid, const CycleOptions& options, Precision precision) {
    SCOPED_TRACE(concatenate(multigrid.a.size(), " levels, precision ", static_cast<int>(precision)));
    const std::unique_ptr<Cycle> cycle = Cycle::create(context(), joined(multigrid.a[0]).local.rows, precision, 0.25);
    const auto coarsest = static_cast<int>(multigrid.p.size());
    for (int level = 0; level <= coarsest; ++level) {
      const JoinedCsr a = joined(multigrid.a[level]);
      if (level < coarsest) {
        const JoinedCsr p = joined(multigrid.p[level]);
        cycle->set_transfers(level, p, Halo(context(), p), joined(transposed(multigrid.p[level])));
      }
      if (level == coarsest && multigrid.solves_coarsest) {
        cycle->set_direct(level, a, options);
      } else {
        cycle->set_smoothed(level, make_grid(context(), a), options, {});
      }
    }
    cycle->finish();

    const Numbers r = random_vector(multigrid.a[0].height(), 1), expected = multigrid.cycle(r);
    const Array<double> z(context(), cycle->rows()), part(context(), 1);
    cycle->apply_and_dot(dealt(r), z, part);
    expect_near(whole(z), expected, rounding_of(precision));
    EXPECT_NEAR(ranks().sum(read_back(context(), part.data())) / dot(r, expected), 1, rounding_of(precision));
    // The second cycle must owe nothing to the first, and its numbers are past the range of float.
    cycle->apply_scaled(dealt(scaled(r, 0x1p200)), 0x1p200, z);
    expect_near(whole(z), scaled(expected, 0x1p200), rounding_of(precision));
  }

  Numbers applied(Hierarchy& hierarchy, const Numbers& r) {
    const Array<double> z(context(), hierarchy.cycle().rows());
    hierarchy.cycle().apply(dealt(r), z);
    return whole(z);
  }

  void expect_same_cycle(Hierarchy& hierarchy, const Multigrid& multigrid) {
    const Numbers r = random_vector(multigrid.a[0].height(), 1);
    // In either reduced precision, setup may round the weights of P to 16 bits.
    const bool full = hierarchy.options().precision == Precision::full;
    expect_near(applied(hierarchy, r), multigrid.cycle(r), rounding_of(full ? Precision::full : Precision::mixed));
  }

  void expect_serial_hierarchy(const HostMatrix& a, const Options& options) {
    const Multigrid multigrid = serial_multigrid(a, options);
    for_each_deal([&] {
      Hierarchy hierarchy(context(), stored(a), options);
      ASSERT_EQ(hierarchy.levels().size(), multigrid.a.size());
      for (std::size_t level = 0; level < multigrid.a.size(); ++level) {
        EXPECT_EQ(hierarchy.levels()[level].rows, multigrid.a[level].height());
        EXPECT_EQ(hierarchy.levels()[level].nonzeros, multigrid.a[level].nonzeros());
      }
      expect_same_cycle(hierarchy, multigrid);
    });
  }
};
CAIRN_ON_EACH_BACKEND(VCycle);

TEST_P(VCycle, EachPrecision) {
  for (const bool symmetric : {true, false}) {
    const Multigrid multigrid = serial_multigrid(sample(symmetric));
    ASSERT_GE(multigrid.a.size(), 3U);
    for_each_deal([&] {
      for (const Precision precision : {Precision::full, Precision::single, Precision::mixed}) {
        expect_cycle(multigrid, fixed_options(), precision);
      }
    });
  }
}

TEST_P(VCycle, EachSmootherAloneAndWithinACycle) {
  Multigrid whole_cycle = serial_multigrid(scaled(sample(), -1));
  Multigrid alone{{whole_cycle.a[0]}, {}, true, {}, false};
  for (const Smoother kind : {Smoother::jacobi, Smoother::l1_jacobi, Smoother::chebyshev}) {
    for (const int sweeps : {1, 2, 3}) {
      SCOPED_TRACE(concatenate("smoother ", static_cast<int>(kind), ", ", sweeps, " sweeps"));
      CycleOptions options;
      options.smoother = kind;
      options.smoother_weight = 0.7;
      options.sweeps = sweeps;
      options.chebyshev_degree = 4 - sweeps;
      Numbers weights(sweeps, 0.7);
      if (kind == Smoother::chebyshev) {
        weights.clear();
        // Without symmetry, no eigenvalue is estimated.
        for (const Step& step : make_schedule(smoother_settings(options, {}), {}).down) {
          weights.push_back(step.weight);
        }
      }
      for (Multigrid* multigrid : {&alone, &whole_cycle}) {
        multigrid->l1 = kind != Smoother::jacobi;
        multigrid->weights = weights;
        expect_cycle(*multigrid, options, Precision::full);
      }
    }
  }
}

TEST_P(VCycle, ADenseSolveAlone) {
  for_each_deal([&] {
    for (const Precision precision : {Precision::full, Precision::single}) {
      expect_cycle({{laplacian(3)}, {}, true, {}}, {}, precision);
    }
  });
}

TEST_P(VCycle, OfAHierarchyIsThatOfSerialMultigrid) {
  expect_serial_hierarchy(sample(), fixed_options());
  expect_serial_hierarchy(scaled(sample(false), -1e200), fixed_options());
}

TEST_P(VCycle, OfManyRows) {
  expect_serial_hierarchy(shifted(graph_laplacian({on_gpu() ? 12000 : 500, 6}), 0.05), fixed_options());
}

// Rounded weights may change the splitting of the next level, so that one is the last.
TEST_P(VCycle, OfTwoLevelsInReducedPrecision) {
  for (const auto& [precision, scale] : {std::pair{Precision::single, 1e200}, {Precision::mixed, 1e-200}}) {
    Options options = fixed_options(precision);
    options.max_coarse_rows = 120;
    expect_serial_hierarchy(scaled(sample(), scale), options);
  }
}

TEST_P(VCycle, SmoothsACoarsestLevelThatIsTooLargeToInvert) {
  Options options = fixed_options();
  options.max_levels = 2;
  options.smoother = Smoother::jacobi;
  options.smoother_weight = 0.6;
  options.sweeps = 2;
  expect_serial_hierarchy(sample(), options);
}

TEST_P(VCycle, WithChangedSweepsIsThatOfASetupWithThem) {
  const ParCsr a = stored(sample());
  const Numbers r = random_vector(sample().height(), 1);
  for (const Smoother kind : {Smoother::jacobi, Smoother::l1_jacobi}) {
    Options options = fixed_options(Precision::mixed);
    options.smoother = kind;
    options.smoother_weight.reset();
    Hierarchy changed(context(), a, options);
    options.sweeps = 4;
    options.coarse_sweeps = 2;
    Hierarchy fresh(context(), a, options);
    EXPECT_FALSE(changed.change_sweeps(stored(scaled(sample(), 2)), options));
    EXPECT_NE(applied(changed, r), applied(fresh, r));
    EXPECT_TRUE(changed.change_sweeps(a, options));
    EXPECT_EQ(applied(changed, r), applied(fresh, r));
    EXPECT_EQ(changed.levels().front().smoother_weight, fresh.levels().front().smoother_weight);
  }
}

TEST_P(VCycle, OfASystemCoarsensEachComponentAlone) {
  Options options = fixed_options();
  options.unknowns_per_node = 2;
  options.max_coarse_rows = 30;
  expect_serial_hierarchy(shifted(graph_laplacian({200, 14}), 0.05), options);
}

TEST_P(VCycle, IsSymmetricAndPositiveWithAutomaticWeights) {
  const HostMatrix a = laplacian(12);
  const Numbers x = random_vector(144, 1), y = random_vector(144, 2);
  for (const Smoother kind : {Smoother::jacobi, Smoother::l1_jacobi, Smoother::chebyshev}) {
    for (const Precision precision : {Precision::full, Precision::mixed}) {
      Options options = fixed_options(precision);
      options.smoother = kind;
      options.smoother_weight.reset();
      options.sweeps = 2;
      options.aggressive_levels = kind == Smoother::l1_jacobi ? 1 : 0;
      Hierarchy hierarchy(context(), stored(a), options);
      const Numbers of_x = applied(hierarchy, x);
      EXPECT_GT(dot(of_x, x), 0);
      const double rounding = rounding_of(precision == Precision::full ? precision : Precision::single);
      EXPECT_NEAR(dot(of_x, y), dot(x, applied(hierarchy, y)), rounding * dot(of_x, x));

      const Numbers error = x - applied(hierarchy, a * x);
      EXPECT_LT(dot(error, a * error), 0.25 * dot(x, a * x));
    }
  }
}

TEST_P(VCycle, ARefreshKeepsTheInterpolation) {
  const HostMatrix a = sample();
  // It has couplings that the first lacks, so new ghosts too.
  const HostMatrix changed = shifted(graph_laplacian({200, 8}), 0.3);
  Multigrid finest = serial_multigrid(a), galerkin = finest;
  finest.a[0] = changed;
  galerkin.set_matrix(changed);
  for_each_deal([&] {
    Hierarchy hierarchy(context(), stored(a), fixed_options(), true);
    hierarchy.refresh_finest(stored(changed));
    expect_same_cycle(hierarchy, finest);
    hierarchy.refresh_galerkin(stored(changed));
    expect_same_cycle(hierarchy, galerkin);
  });
}

TEST_P(VCycle, ARefreshEstimatesAnEigenvalueAnewOnceSomeRowHasChangedItsShape) {
  Options options = fixed_options();
  options.smoother = Smoother::jacobi;
  options.smoother_weight.reset();
  const HostMatrix a = scaled(tridiagonal(60), 3);
  // The row's magnitude is two diagonals at first, and then `growth` times that.
  const auto with_one_row_changed = [&](double growth) {
    HostMatrix changed = scaled(a, 5);
    changed.rows[40][40] /= 2 * growth - 1;
    return stored(changed);
  };
  const auto weight = [](const Hierarchy& hierarchy) { return hierarchy.levels().front().smoother_weight; };
  for_each_deal([&] {
    Hierarchy hierarchy(context(), stored(a), options);
    const double first = weight(hierarchy);
    for (const double growth : {1.0, 1.04, 1.08}) {
      hierarchy.refresh_finest(with_one_row_changed(growth));
      EXPECT_NEAR(weight(hierarchy), first / growth, 1e-6);
    }
    for (const double growth : {1.12, 0.8, 2.0}) {
      hierarchy.refresh_finest(with_one_row_changed(growth));
      EXPECT_NEAR(weight(hierarchy), weight(Hierarchy(context(), with_one_row_changed(growth), options)), 1e-12);
    }
  });
}

TEST_P(VCycle, ARefreshOfADenseSolveAlone) {
  Hierarchy hierarchy(context(), stored(laplacian(3)), fixed_options(), true);
  hierarchy.refresh_finest(stored(tridiagonal(9)));
  expect_same_cycle(hierarchy, serial_multigrid(tridiagonal(9)));
  hierarchy.refresh_galerkin(stored(identity(9)));
  expect_same_cycle(hierarchy, serial_multigrid(identity(9)));
}

TEST_P(VCycle, TakesAResidualOfAnySize) {
  Hierarchy hierarchy(context(), stored(sample()), fixed_options(Precision::single));
  const Numbers r = random_vector(200, 1);
  const Array<double> z(context(), hierarchy.cycle().rows());
  hierarchy.cycle().apply_scaled(dealt(r), 1, z);
  const Numbers expected = whole(z);
  expect_near(expected, applied(hierarchy, r), rounding_of(Precision::single));
  for (const double size : {0x1p-700, 0.0, 0x1p700}) {
    hierarchy.cycle().apply_scaled(dealt(scaled(r, size)), size, z);
    EXPECT_EQ(whole(z), scaled(expected, size));
  }
}

TEST_P(VCycle, RepeatsItsBits) {
  const HostMatrix a = scaled(laplacian(on_gpu() ? 200 : 14), 0.1);
  const Numbers r = random_vector(a.height(), 1);
  for (const int aggressive_levels : {0, 1}) {
    Options options = fixed_options();
    options.aggressive_levels = aggressive_levels;
    options.smoother = Smoother::chebyshev;
    Hierarchy first(context(), stored(a), options), second(context(), stored(a), options);
    const Numbers expected = applied(first, r);
    EXPECT_EQ(applied(first, r), expected);
    EXPECT_EQ(applied(second, r), expected);
  }
}

}  // namespace
}  // namespace cairn
