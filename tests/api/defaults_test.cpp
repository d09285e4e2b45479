// Default options on the systems that applications have. Each x is known, and b is made from it.
#include <algorithm>
#include <cmath>

#include "tests/api/fixture.hpp"
#include "tests/support/discretisations.hpp"

namespace cairn::api {
namespace {

double wave(Cell cell) {
  double product = 1;
  for (const Count index : cell) product *= std::sin(0.55 * static_cast<double>(index) + 1);
  return product;
}

double inclusions(Cell cell) { return wave(cell) > 0.2 ? 1e6 : 1; }

HostMatrix pockets() {
  return closed_box({{16, 16, 16}, [](Cell cell) { return wave(cell) > 0.05 ? 1.0 : 0.0; }});
}

HostMatrix bubble() {
  return closed_box({{16, 16, 16}, [](Cell cell) { return wave(cell) > 0.5 ? 1 : 1e-4; }});
}

class Defaults : public ApiTest {
 protected:
  struct Run {
    Owned<cairn_solver> solver;
    Numbers x;

    double operator[](const char* name) const { return statistic(solver.get(), name); }
  };

  Run solved(const HostMatrix& a, const Numbers& b, int most_iterations, int fallbacks = 0) {
    Run run{solver(matrix(a).get()), {}};
    run.x = solution(run.solver.get(), b);
    EXPECT_LE(relative_residual(a, run.x, b), 1e-8);
    EXPECT_LE(run["iterations"], most_iterations);
    EXPECT_EQ(run["fallbacks"], fallbacks);
    return run;
  }

  static Numbers some_image(const HostMatrix& a) { return a * random_vector(a.height(), 1); }

  // A caller's own methods, which have no fall-back. Each returns its iterations.
  int own_cg(const HostMatrix& a, Numbers r) {
    const auto amg = solver(matrix(a).get());
    const double target = 1e-8 * norm(r);
    Numbers p(r.size());
    double former = 1;
    int iterations = 0;
    for (; norm(r) > target && iterations < 100; ++iterations) {
      const Numbers z = cycle(amg.get(), r);
      p = z + scaled(p, dot(r, z) / std::exchange(former, dot(r, z)));
      const Numbers q = a * p;
      r = r - scaled(q, dot(r, z) / dot(p, q));
    }
    return iterations;
  }

  int own_richardson(const HostMatrix& a, Numbers r) {
    const auto amg = solver(matrix(a).get());
    const double target = 1e-6 * norm(r);
    int iterations = 0;
    for (; !(norm(r) <= target) && iterations < 100; ++iterations) r = r - a * cycle(amg.get(), r);
    return iterations;
  }

  // After a refresh to each matrix in turn, against a new setup.
  void expect_refreshes_keep_up(const std::vector<HostMatrix>& steps) {
    const Numbers b = random_vector(steps.front().height(), 3);
    const auto changing = matrix(steps.front());
    const auto kept = solver(changing.get());
    for (const HostMatrix& a : steps) {
      EXPECT_SUCCESS(set_values(changing.get(), a));
      if (&a != steps.data()) {
        EXPECT_SUCCESS(cairn_solver_refresh(kept.get()));
      }
      EXPECT_LE(relative_residual(a, solution(kept.get(), b), b), 1e-8);
      EXPECT_LE(statistic(kept.get(), "iterations"), 2 * solved(a, b, 40)["iterations"])
          << "step " << &a - steps.data();
    }
  }
};
CAIRN_API_SUITE(Defaults, each_backend());

struct Family {
  const char* name;
  HostMatrix a;
  int most_iterations;
  bool singular = false;
};

TEST_P(Defaults, HoldOnEachFamilyHoweverItsRowsAreScaled) {
  const std::vector<Family> families = {
      {"poisson", open_box({{14, 14, 14}}), 18},
      {"jumps", open_box({{14, 14, 14}, inclusions}), 24},
      {"boundary layer", closed_box({{10, 10, 30}, Volumes().conductivity, 1e-4}), 25, true},
      {"stretched bricks", stretched_bricks(11, 1000), 30},
      {"interior penalty", interior_penalty(24), 35},
      {"streamline upwind", streamline_upwind(48, 0.01), 40}};
  for (const auto& [name, a, most_iterations, singular] : families) {
    SCOPED_TRACE(name);
    const Numbers b = some_image(a);
    solved(a, b, most_iterations);

    Numbers inverse_diagonal;
    for (Count row = 0; row < a.height(); ++row) inverse_diagonal.push_back(1 / a.rows[row].at(row));
    for (const Numbers& scales : {random_scales(a.height(), 3, 2), inverse_diagonal}) {
      solved(with_rows_scaled(a, scales), entrywise_product(b, scales), most_iterations);
    }

    if (singular) continue;
    SCOPED_TRACE("with a penalty row");
    HostMatrix held = a;
    held.rows[700][700] *= 1e20;
    // The first pass solves only that row, and the second has a stricter norm.
    const Run run = solved(held, some_image(held), most_iterations * 5 / 4);
    EXPECT_LE(norm(run.x - random_vector(a.height(), 1)), (name == families.front().name ? 1e-6 : 0.1) * norm(run.x));
  }
}

TEST_P(Defaults, HoldOnBothSidesOfTheSizeFromWhichCoarseningIsAggressive) {
  if (!ranks().alone()) GTEST_SKIP() << "every rank would hold the whole matrix";
  for (const Count layers : {32, 33, 321}) {
    const HostMatrix a = open_box({{25, 25, layers}, [](Cell cell) {
                                     return inclusions({cell[0] / 3, cell[1] / 3, cell[2] / 3});
                                   }});
    const Run run = solved(a, random_vector(a.height(), 1), 24);
    EXPECT_EQ(option(run.solver.get(), "aggressive_levels"), layers == 32 ? "0" : "1");
  }
}

TEST_P(Defaults, DropSmallWeightsUnlessTheCallerLimitsTheirNumber) {
  if (!ranks().alone()) GTEST_SKIP() << "every rank would hold the whole matrix";
  const auto a = matrix(laplacian(150));
  EXPECT_EQ(option(solver(a.get()).get(), "truncation_factor"), "0.15");
  EXPECT_EQ(option(solver(a.get(), {{"max_interpolation_entries", "4"}}).get(), "truncation_factor"), "0");
}

TEST_P(Defaults, SolveClosedRegionsAndKeepTheirLevels) {
  for (const HostMatrix& a : {bubble(), pockets()}) {
    const Numbers b = some_image(a);
    const Run run = solved(a, b, 20);
    EXPECT_LE(own_cg(a, b), 20);

    double total = 0;
    for (Count row = 0; row < a.height(); ++row) total += a.rows[row].size() > 1 ? run.x[row] : 0;
    EXPECT_NEAR(total, 0, 1e-9);
  }
  Numbers x(4096, 5);
  EXPECT_SUCCESS(solve(solver(matrix(bubble()).get()).get(), some_image(bubble()), x));
  EXPECT_NEAR(dot(x, ones(4096)) / 4096, 5, 1e-12);
}

TEST_P(Defaults, BearWhatLiesOutsideTheRangeUpToTheTolerance) {
  const HostMatrix a = closed_box({{50, 50, 1}});
  const Numbers b = some_image(a), outside = scaled(ones(2500), norm(b) / 50);
  solved(a, b + scaled(outside, 0.9e-8), 18);
  EXPECT_LE(own_cg(a, b + scaled(outside, 1e-9)), 15);
  Numbers x(2500);
  expect_failure(solve(solver(matrix(a).get()).get(), b + scaled(outside, 1e-6), x), CAIRN_NOT_CONVERGED,
                 "inconsistent");
}

TEST_P(Defaults, FindAClosedRegionBesideAnOpenOne) {
  const HostMatrix a = open_box({{30, 30, 1}, [](Cell cell) { return cell[0] == 15 ? 0.0 : 1.0; }});
  Numbers b = some_image(a), x(900);
  solved(a, b, 16);
  b.back() += 1;
  expect_failure(solve(solver(matrix(a).get()).get(), b, x), CAIRN_NOT_CONVERGED, "inconsistent");
}

TEST_P(Defaults, SolveTheNeighboursOfLargeBoundaryRows) {
  constexpr Count side = 40;
  for (const double size : {1e6, 1e12, 1e30, 1e200}) {
    for (const bool keeps_couplings : {true, false}) {
      SCOPED_TRACE(concatenate(size, keeps_couplings ? ", a penalty" : ", unit rows beside tiny ones"));
      HostMatrix a = closed_box({{side, side, 1}});
      Numbers b(side * side), exact;
      for (Count row = 0; row < a.height(); ++row) {
        const Count line = row / side;
        exact.push_back(static_cast<double>(line) / (side - 1));
        if (line != 0 && line != side - 1) continue;
        if (!keeps_couplings) a.rows[row].clear();
        a.rows[row][row] += size;
        b[row] = size * exact.back();
      }
      expect_near(solved(a, b, 24).x, exact, 1e-5);
    }
  }
}

TEST_P(Defaults, SayWhenLargeRowsHideThatOthersAreNotSolved) {
  HostMatrix a = laplacian(30);
  a.rows[0][0] = 1e30;
  Numbers b = ones(900), x(900);
  b[0] = 1e30;
  expect_failure(solve(solver(matrix(a).get(), {{"max_iterations", "3"}}).get(), b, x), CAIRN_NOT_CONVERGED,
                 "large rows hide");
}

TEST_P(Defaults, EvenOutFluxRowsInTheCycleItself) {
  constexpr Count side = 40;
  HostMatrix a = shifted(scaled(closed_box({{side, side, 1}}), 1e4), 100);
  const auto inner = [](Count index) { return std::clamp<Count>(index, 1, side - 2); };
  for (Count row = 0; row < a.height(); ++row) {
    const Count inward = inner(row / side) * side + inner(row % side);
    if (inward != row) a.rows[row] = {{row, 1}, {inward, -1}};
  }
  const Run run = solved(a, some_image(a), 15);
  expect_near(run.x, random_vector(a.height(), 1), 1e-5);
  EXPECT_EQ(option(run.solver.get(), "row_scaling"), "on");
  EXPECT_LE(own_richardson(a, some_image(a)), 25);
}

TEST_P(Defaults, TakeAConstraintWithoutADiagonal) {
  HostMatrix a = closed_box({{30, 30, 1}});
  a.rows.emplace_back();
  a.width = 901;
  for (Count row = 0; row < 900; ++row) a.rows[row][900] = a.rows[900][row] = 1.0 / 900;
  expect_near(solved(a, some_image(a), 25).x, random_vector(901, 1), 1e-4);
  a.rows[900].clear();
  expect_invalid(cairn_solver_setup(solver(nullptr).get(), matrix(a).get()), "row 900");
}

TEST_P(Defaults, BuildNoLevelsForAGraphThatFillsIn) {
  const HostMatrix hubs = power_law_graph(6000);
  EXPECT_EQ(solved(hubs, some_image(hubs), 40)["levels"], 1);

  HostMatrix expander = shifted(random_matrix(6000, 6000, 5, 5, 1), 1);
  for (Count row = 0; row < expander.height(); ++row) {
    for (auto& [column, value] : expander.rows[row]) value = -1;
    expander.rows[row][row] = static_cast<double>(expander.rows[row].size()) - 0.99;
  }
  EXPECT_LE(solved(expander, some_image(expander), 40)["operator_complexity"], 3.5);
}

TEST_P(Defaults, KeepLevelsSparseBesideAHubWithoutALimitOnInterpolation) {
  HostMatrix a = shifted(laplacian(60), 0.01);
  const Count ground = a.height();
  a.rows.push_back({{ground, 1 + 0.01 * static_cast<double>(ground)}});
  a.width = ground + 1;
  for (Count row = 0; row < ground; ++row) a.rows[row][ground] = a.rows[ground][row] = -0.01;
  const auto amg = solver(matrix(a).get(), {{"max_interpolation_entries", "0"}, {"max_levels", "25"}});
  const Numbers b = some_image(a);
  EXPECT_LE(relative_residual(a, solution(amg.get(), b), b), 1e-8);
  EXPECT_LE(statistic(amg.get(), "operator_complexity"), 4);
}

TEST_P(Defaults, BuildLevelsOnceAGraphProvesSlowAndRememberThat) {
  // A long chain hangs from it.
  HostMatrix a = power_law_graph(6000);
  const HostMatrix chain = tridiagonal(1500);
  for (const HostRow& links : chain.rows) {
    HostRow& row = a.rows.emplace_back();
    for (const auto& [column, value] : links) row[6000 + column] = value;
  }
  a.width = 7500;
  a.rows[5999][5999] += 1;
  a.rows[5999][6000] = a.rows[6000][5999] = -1;
  const Numbers b = random_vector(7500, 1);
  const Run run = solved(a, b, 60, 1);
  EXPECT_GT(run["levels"], 1);
  EXPECT_SUCCESS(cairn_solver_set_option(run.solver.get(), "refresh", "setup"));
  EXPECT_SUCCESS(cairn_solver_refresh(run.solver.get()));
  solution(run.solver.get(), b);
  EXPECT_EQ(run["fallbacks"], 0);
}

TEST_P(Defaults, SolveDirectlyWhatNothingElseDoes) {
  HostMatrix a = shifted(random_matrix(400, 400, 6, 6, 2), 0.01);
  for (Count row = 0; row < a.height(); ++row) a.rows[row][(row + 1) % 400] = 1;
  const auto amg = solver(matrix(a).get());
  EXPECT_LE(relative_residual(a, solution(amg.get(), some_image(a)), some_image(a)), 1e-8);
  EXPECT_EQ(option(amg.get(), "preconditioner"), "direct");
}

TEST_P(Defaults, AdviseByWhatTheMatrixShows) {
  const auto expect_advice = [&](const HostMatrix& a, const char* text) {
    Numbers x(a.height());
    const auto amg = solver(matrix(a).get(), {{"max_iterations", "2"}, {"krylov", "gmres"}});
    expect_failure(solve(amg.get(), some_image(a), x), CAIRN_NOT_CONVERGED, text);
  };
  expect_advice(shifted(laplacian(20), -0.5), "Helmholtz");
  expect_advice(stretched_bricks(4, 1000), "the diagonal's sign");
  expect_advice(streamline_upwind(20, 0.01), "smoother=ilu");
}

TEST_P(Defaults, RefreshTakesAtMostTwiceANewSetupsIterations) {
  constexpr Count side = 40;
  const HostMatrix stiffness = open_box({{side, side, 1}});
  std::vector<HostMatrix> coefficients, time_steps, scales, turns;
  for (unsigned step = 0; step < 5; ++step) {
    const Numbers field = random_scales(side * side, 3, step);
    coefficients.push_back(open_box({{side, side, 1}, [&](Cell cell) { return field[cell[0] * side + cell[1]]; }}));
    time_steps.push_back(shifted(scaled(stiffness, std::pow(100, step) / 100), 1));
    scales.push_back(scaled(stiffness, std::pow(1e5, step)));
    // The anisotropy turns, which changes no row's magnitude or sum, so only a slow solve shows it.
    HostMatrix& turned = turns.emplace_back(laplacian(side));
    for (Count row = 0; row < turned.height(); ++row) {
      for (auto& [column, value] : turned.rows[row]) {
        if (column != row) value *= (std::abs(column - row) == 1) == (step % 2 == 0) ? 1.998 : 0.002;
      }
    }
  }
  for (const auto& steps : {coefficients, time_steps, scales, turns}) expect_refreshes_keep_up(steps);
}

}  // namespace
}  // namespace cairn::api
