// MINRES, for a symmetric matrix and a symmetric, definite preconditioner. Lanczos vectors v, with z = M v, are
// orthogonal in M's inner product, and Givens rotations keep the least-squares problem solved. The method minimises the
// residual in that product's norm, so the plain residual is carried along for the stopping test.
#include <cmath>
#include <utility>

#include "device/launch.hpp"
#include "krylov/method.hpp"
#include "parcsr/vector_kernels.hpp"
#include "utilities/communicator.hpp"

namespace cairn {
namespace {

struct Rotation {
  double cosine = 1, sine = 0;
};

void run_pass(const Operators& operators, Pass& pass) {
  Context& context = operators.context();
  const Index rows = operators.rows();
  const auto dot = [&](const double* x, const double* y) {
    return context.ranks().sum(reduce(context, rows, Dot{x, y}));
  };
  const Array<double> unread(context, 1), q(context, rows), z(context, rows);
  const auto combine = [&](const CombineThree& sum) { reduce_into(context, rows, sum, unread.data()); };
  Array<double> v = clone(context, pass.residual), former_v = zeros<double>(context, rows);
  Array<double> w = zeros<double>(context, rows), former_w = zeros<double>(context, rows);

  // In this unit the first v has the length 1, so that all keep about the residual's size, whichever sign M has.
  operators.preconditioner.apply(v, z);
  const double unit = dot(v, z);
  double length = 1, former_length = 1, eta = 1;
  Rotation latest, former;
  for (bool goes_on = true; goes_on;) {
    operators.a.apply(z, q);
    const double diagonal = dot(q, z) / unit / (length * length);
    combine({1 / length, -diagonal / length, -length / former_length, q, v, former_v});
    std::swap(v, former_v);
    const double rotated = latest.cosine * diagonal - former.cosine * latest.sine * length;
    const double beside = latest.sine * diagonal + former.cosine * latest.cosine * length;
    combine({1 / length, -beside, -former.sine * length, z, w, former_w});
    std::swap(w, former_w);

    operators.preconditioner.apply(v, z);
    former_length = std::exchange(length, std::sqrt(dot(v, z) / unit));
    const double pivot = std::hypot(rotated, length);
    pass.sound = pivot > 0 && std::isfinite(pivot);
    if (!pass.sound) return;
    former = std::exchange(latest, {rotated / pivot, length / pivot});
    combine({0, 0, 1 / pivot, z, z, w});
    const double step = latest.cosine * eta;
    launch(context, rows, AddScaled{pass.unit * step, w, pass.x});
    const CombineThree residual{-step / pivot, 0, latest.sine * latest.sine, v, v, pass.residual};
    eta *= -latest.sine;
    goes_on = pass.proceed(std::sqrt(context.ranks().sum(reduce(context, rows, residual)))) && length > 0;
  }
}

}  // namespace

void minres(const Operators& operators, std::vector<Pass>& passes) {
  for (Pass& pass : passes) run_pass(operators, pass);
}

}  // namespace cairn
