// What solves or smooths one level: the dense inverse, the eigenvalue estimate, and the weights made from it.
#include <cmath>

#include "amg/solve/coarse/dense_solver.hpp"
#include "amg/solve/coarse/direct_solver.hpp"
#include "amg/solve/smoothers/schedule.hpp"
#include "amg/solve/smoothers/spectrum.hpp"
#include "tests/amg/reference.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

class DenseSolve : public OnEachPartition {
 protected:
  template <class Real = double>
  Numbers solution(const HostMatrix& a, const Numbers& b, double scale = 1) {
    const auto solver = DirectSolver<Real>::create(context(), joined(a), scale, CoarseSolver::dense);
    const Array<Real> given = dealt<Real>(b), x(context(), given.size());
    solver->solve(given.data(), x.data());
    return whole(x);
  }

  void expect_solves(const HostMatrix& a, double tolerance = 1e-11) {
    const Numbers x = random_vector(a.height(), 1);
    for_each_deal([&] { expect_near(solution(a, a * x), x, tolerance); });
  }
};
CAIRN_ON_EACH_BACKEND(DenseSolve);

TEST_P(DenseSolve, SymmetricOfEitherSign) {
  for (const Count size : {1, 2, 33}) expect_solves(tridiagonal(size));
  expect_solves(scaled(laplacian(6), -1));
}

TEST_P(DenseSolve, InSinglePrecisionAndScaled) {
  const HostMatrix a = laplacian(5);
  const Numbers b = random_vector(25, 1);
  for_each_deal([&] {
    for (const double size : {1e200, 1e-200}) {
      expect_near(solution<float>(scaled(a, size), b, 1 / size), dense_solution(a, b), 1e-6);
    }
  });
}

TEST_P(DenseSolve, NonsymmetricWithPivoting) {
  expect_solves(random_matrix(40, 40, 40, 40, 1), 1e-9);
  expect_solves({{{{0, 1}, {1, 1}}, {{0, 1}, {1, 1}, {2, 1}}, {{1, 1}, {2, 1}}}, 3});

  HostMatrix no_diagonal{{}, 37};
  for (GlobalIndex i = 0; i < 37; ++i) no_diagonal.rows.push_back({{(i + 5) % 37, 3}, {(i + 11) % 37, -1}});
  expect_solves(no_diagonal);
}

TEST_P(DenseSolve, UnknownsOfVeryDifferentScales) {
  HostMatrix units = identity(25);
  for (GlobalIndex i = 0; i < 25; ++i) units.rows[i][i] = std::pow(10.0, i * 7 % 25 - 12);
  const HostMatrix a = laplacian(5);
  const Numbers x = random_vector(25, 1);
  expect_near(units * solution(units * a * units, units * (a * x)), x, 1e-12);
}

TEST_P(DenseSolve, AtTheEdgesOfPanelsAndGroups) {
  std::vector<Count> sizes{15, 16, 17, 24, 32, 63, 64, 65, 180};
  if (on_gpu()) sizes.insert(sizes.end(), {128, 129, 257, 512, 513, 1024, 1025});
  for (const Count size : sizes) expect_solves(shifted(graph_laplacian({size, 6, false}), 0.1));
}

// The inverse of a singular matrix shows which pivots were replaced, and by what.
TEST_P(DenseSolve, ReplacesTheSamePivotsAsTheHost) {
  HostMatrix parts;
  for (const Count size : {19, 3, on_gpu() ? 300 : 27, 9}) {
    for (const HostRow& row : graph_laplacian({size, 4, false}).rows) {
      HostRow& moved = parts.rows.emplace_back();
      for (const auto& [column, value] : row) moved[column + parts.width] = value;
    }
    parts.width += size;
  }
  const Numbers b = random_vector(parts.width, 1);
  const auto solution_on = [&](Context& somewhere) {
    const Array<double> x(somewhere, parts.width);
    DenseSolver(somewhere, to_csr(somewhere, parts), 1).solve(somewhere, upload(somewhere, b).data(), x.data());
    return download(somewhere, x);
  };
  Context host(open_runtime("host"));
  expect_near(solution_on(context()), solution_on(host), 1e-10);
}

TEST_P(DenseSolve, SingularButConsistent) {
  // Two parts that do not touch, each with a constant in the null space.
  HostMatrix two_parts = graph_laplacian({25, 4});
  two_parts.rows.insert(two_parts.rows.end(), {{{25, 1}, {26, -1}}, {{25, -1}, {26, 1}}});
  two_parts.width = 27;
  for (const HostMatrix& a : {two_parts, scaled(two_parts, -3), graph_laplacian({30, 4, false}), HostMatrix{{{}}, 1}}) {
    const Numbers b = a * random_vector(a.width, 1);
    for_each_deal([&] { expect_near(a * solution(a, b), b, 1e-11); });
  }
}

TEST_P(DenseSolve, StaysSymmetricAndPositiveOnASingularMatrix) {
  const HostMatrix a = graph_laplacian({25, 4});
  const Numbers x = random_vector(25, 1), y = ones(25);
  const double energy = dot(solution(a, y), y);
  EXPECT_TRUE(energy > 0 && energy < 1e4) << energy;
  EXPECT_NEAR(dot(solution(a, x), y), dot(x, solution(a, y)), 1e-12 * energy);
}

class Eigenvalue : public OnEachPartition {
 protected:
  template <class Real>
  double estimate(const HostMatrix& a, bool l1, int steps) {
    const Grid grid = make_grid(context(), joined(a));
    LevelMatrix<Real> level;
    level.set_rows(context(), grid, 1, l1);
    level.halo = {context(), grid.halo, grid.a.local, grid.rows()};
    level.couplings.assign(context(), grid.a.local, {});
    return estimate_largest_eigenvalue(context(), level, {level.inverse_diagonal, level.rows()}, grid.a.rows.first(),
                                       steps);
  }

  // Of tridiagonal(size) over its diagonal.
  static double largest(int size) { return 1 + std::cos(M_PI / (size + 1)); }
};
CAIRN_ON_EACH_BACKEND(Eigenvalue);

TEST_P(Eigenvalue, IsExactOnceTheSpaceIsExhausted) {
  for_each_deal([&] {
    for (const int size : {1, 3, 8}) {
      for (const int steps : {size, 20}) {
        EXPECT_NEAR(estimate<double>(tridiagonal(size), false, steps), largest(size), 1e-9);
        EXPECT_NEAR(estimate<float>(scaled(tridiagonal(size), -7), false, steps), largest(size), 1e-5);
      }
    }
    EXPECT_NEAR(estimate<float>(scaled(identity(3), 2), true, 10), 1, 1e-6);
  });
}

TEST_P(Eigenvalue, RisesTowardsTheTruthOnEveryPartition) {
  const HostMatrix a = tridiagonal(300);
  const double rough = estimate<double>(a, false, 3), close = estimate<double>(a, false, 10);
  EXPECT_LT(rough, close);
  EXPECT_LT(close, largest(300));
  EXPECT_GT(close, 0.97 * largest(300));
  for_each_deal([&] { EXPECT_NEAR(estimate<float>(a, false, 10), close, 1e-5); });
}

TEST_P(Eigenvalue, AgreesWithThePowerMethod) {
  const HostMatrix a = graph_laplacian({30, 20, true, 0.2});
  for (const bool l1 : {false, true}) {
    const Numbers diagonal = reference::smoother_diagonal(a, l1);
    Numbers v = random_vector(30, 1);
    for (int step = 0; step < 1000; ++step) {
      v = a * scaled(v, 1 / norm(v));
      for (int i = 0; i < 30; ++i) v[i] /= diagonal[i];
    }
    EXPECT_NEAR(estimate<double>(a, l1, 30), norm(v), 1e-6);
  }
}

// The estimate is a little low, as it is in practice.
TEST(SweepWeights, DampEveryEigenvalueAndTheUpperHalfWell) {
  for (const Smoother kind : {Smoother::l1_jacobi, Smoother::jacobi, Smoother::chebyshev}) {
    for (const int count : {1, 2, 3, 8}) {
      for (const bool symmetric : {false, true}) {
        SmootherSettings settings;
        settings.kind = kind;
        (kind == Smoother::chebyshev ? settings.chebyshev_degree : settings.down_sweeps) = count;
        settings.symmetric = symmetric;
        const double top = kind == Smoother::jacobi ? 2.7 : 0.9;
        const std::vector<Step> steps = make_schedule(settings, [&] { return 0.97 * top; }).down;
        ASSERT_EQ(static_cast<int>(steps.size()), count);
        for (int percent = 1; percent <= 100; ++percent) {
          double left = 1;
          for (const Step& step : steps) left *= 1 - step.weight * top * percent / 100;
          EXPECT_LT(std::abs(left), percent < 50 ? 1 : 0.9) << static_cast<int>(kind) << ' ' << count << ' ' << percent;
        }
      }
    }
  }
}

}  // namespace
}  // namespace cairn
