// Vectors that a singular A takes to zero. Every call is collective.
//
// No x changes the part of b along a vector n with A^T n = 0. For a symmetric A those are the null vectors. In general
// they are not, and A^T is not at hand, so each is tested: it must be orthogonal to the image of a random vector.
#pragma once

#include <vector>

#include "device/array.hpp"
#include "parcsr/operators/operator.hpp"

namespace cairn {

class NullSpace {
 public:
  // Makes an orthonormal basis. Throws if a vector is not finite, depends on the others, or is not taken to zero.
  NullSpace(Operator& a, const std::vector<Array<double>>& vectors);
  // The constant vector if A^T takes it to zero, and else nothing. It serves only for trim_residual().
  static NullSpace guess(Operator& a);

  bool empty() const { return basis_.empty(); }
  // Takes the null vectors out of v. On one rank it only launches kernels.
  void project(double* v) const { remove(basis_, v); }
  // Takes out of a residual what no x can change, and returns the norm of that part.
  double trim_residual(double* residual) const;

 private:
  explicit NullSpace(Operator& a) : a_(a) {}
  void remove(const std::vector<Array<double>>& directions, double* v) const;
  Array<double> orthonormalised(const Array<double>& vector, int number) const;

  Operator& a_;
  std::vector<Array<double>> basis_;
  std::vector<Array<double>> left_basis_;  // those that A^T takes to zero too
  Array<double> products_;
};

// M, and then the projection, so that iterates stay out of the null space.
class ProjectedOperator final : public Operator {
 public:
  ProjectedOperator(Operator& inner, const NullSpace& null_space)
      : Operator(inner.context(), inner.rows()), inner_(inner), null_space_(null_space) {}

  void apply(const double* x, double* y) override {
    inner_.apply(x, y);
    null_space_.project(y);
  }
  void apply_many(const Columns<const double>& x, const Columns<double>& y, Batch<double>* dots) override;
  bool recordable() const override { return inner_.recordable(); }
  bool exactly_linear() const override { return inner_.exactly_linear(); }

 private:
  Operator& inner_;
  const NullSpace& null_space_;
};

}  // namespace cairn
