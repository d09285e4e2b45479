// A Krylov solve of a fixed length, from zero. Its scalars stay on the device and it allocates nothing, so it can be
// part of a preconditioner whose launches are recorded.
#pragma once

#include <functional>
#include <vector>

#include "device/array.hpp"
#include "options/krylov.hpp"
#include "parcsr/operators/operator.hpp"

namespace cairn {

class FixedSolve {
 public:
  using Precondition = std::function<void(const double* r, double* z)>;

  // Throws if the method has no such form, or the steps are too few or too many.
  FixedSolve(Context& context, Index rows, KrylovMethod method, int steps);

  // Collective.
  void run(Operator& a, const Precondition& precondition, const double* b, double* x) const;

 private:
  void iterate(Operator& a, const Precondition& precondition, const double* b, double* x) const;
  void conjugate_gradients(Operator& a, const Precondition& precondition, double* x) const;
  void conjugate_residuals(Operator& a, const Precondition& precondition, double* x) const;
  void dot(const double* x, const double* y, double* result) const;

  Context& context_;
  Index rows_;
  KrylovMethod method_;
  int steps_;
  Array<double> residual_, scalars_;
  std::vector<Array<double>> directions_, images_;
};

}  // namespace cairn
