// Small systems, and solves of them with a matrix for the preconditioner.
#pragma once

#include "krylov/krylov.hpp"
#include "parcsr/operators/matrix_operator.hpp"
#include "tests/support/distributed.hpp"

namespace cairn::krylov_tests {

using Ending = KrylovResult::Ending;
using Methods = std::initializer_list<KrylovMethod>;

constexpr Count size = 60;
// Each iterate of these is the best in its Krylov space.
constexpr Methods optimal_methods = {KrylovMethod::cg, KrylovMethod::flexible_cg, KrylovMethod::gmres,
                                     KrylovMethod::flexible_gmres, KrylovMethod::single_reduction_cg};
constexpr Methods methods = {KrylovMethod::cg,
                             KrylovMethod::flexible_cg,
                             KrylovMethod::gmres,
                             KrylovMethod::flexible_gmres,
                             KrylovMethod::bicgstab,
                             KrylovMethod::none,
                             KrylovMethod::single_reduction_cg};

struct System {
  HostMatrix a;
  HostMatrix preconditioner = identity(a.height());
  Numbers b = random_vector(a.height(), 1);
  Numbers guess = Numbers(a.height());

  double relative_residual(const Numbers& x) const { return norm(b - a * x) / norm(b); }
};

// It is symmetric only for CG. The preconditioner converges by itself only where it has to.
inline System sample(KrylovMethod method) {
  const bool alone = method == KrylovMethod::none;
  return {shifted(graph_laplacian({size, 4, is_cg(method)}), alone ? 4 : 0.05),
          scaled(shifted(scaled(tridiagonal(size), -0.1), 1), alone ? 0.15 : 1), random_vector(size, 1),
          random_vector(size, 2)};
}

inline KrylovSettings settings_for(KrylovMethod method, double tolerance, int max_iterations, int restart = size) {
  return {method, tolerance, max_iterations, {restart}, {}};
}

class KrylovFixture : public OnEachPartition {
 protected:
  struct Outcome : KrylovResult {
    Numbers x;
  };

  MatrixOperator product(const HostMatrix& matrix) { return {context(), stored(matrix), Provider::cairn}; }

  Outcome solve(const System& system, Operator& preconditioner, const KrylovSettings& settings) {
    MatrixOperator a = product(system.a);
    const Array<double> b = dealt(system.b), x = dealt(system.guess);
    const KrylovResult result = krylov_solve(a, preconditioner, b, x, settings);
    EXPECT_EQ(whole(b), system.b);
    return {result, whole(x)};
  }

  Outcome solve(const System& system, const KrylovSettings& settings) {
    MatrixOperator preconditioner = product(system.preconditioner);
    return solve(system, preconditioner, settings);
  }
};

}  // namespace cairn::krylov_tests
