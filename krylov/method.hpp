// What the Krylov methods share. A method improves x from a given residual; solve() in krylov.hpp judges the result.
#pragma once

#include <functional>

#include "device/array.hpp"
#include "parcsr/operator.hpp"

namespace cairn {

struct Pass {
  Operator &a, &preconditioner;
  double* x;
  // (b - A x) / unit, where `unit` is a power of two near the size of b. The method may overwrite it.
  Array<double> residual;
  double unit;
  double residual_norm;
  // Hears the norm that the method expects of the residual after each iteration, and returns whether to go on.
  std::function<bool(double norm)> proceed;
};

// Each returns false if it broke down. x then holds the last sound iterate.
bool conjugate_gradients(const Pass& pass);
// One cycle of at most `restart` iterations.
bool flexible_gmres(const Pass& pass, int restart);

}  // namespace cairn
