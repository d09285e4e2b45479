// b - A x, and its norms as AMGX takes them. Every function is collective.
#pragma once

#include "plugins/amgx_api/matrix.hpp"

namespace cairn::amgx {

// One for the whole vector, or one for each component of a block.
using Norms = std::vector<double>;

class Residual {
 public:
  // Holds its arguments, and measures against the x that it first sees.
  Residual(const Matrix& a, const Settings& settings, const cairn_vector* b, const cairn_vector* x)
      : a_(a), settings_(settings), b_(b), x_(x) {}

  // Of the current x. With `x_is_zero` it is b itself, and costs nothing.
  const cairn_vector* compute(bool x_is_zero);
  Norms norms_of(const cairn_vector* r);

  // Whether the norm is the one that Cairn's own solve checks.
  bool has_plain_norm() const { return settings_.norm == Norm::l2 && components() == 1; }

 private:
  int components() const { return settings_.norm_for_each_component ? a_.block_size : 1; }
  double scale_of(const std::vector<double>& r) const;

  const Matrix& a_;
  const Settings& settings_;
  const cairn_vector *b_, *x_;
  Vector r_;
  double scale_ = 0;
};

// Collective. Filled with zeros.
Vector make_vector_for(const Matrix& a);

}  // namespace cairn::amgx
