// The connected parts of a symmetric matrix in which all rows sum to zero, as closed regions of a pressure system do.
// A constant on such a part is a null vector. Every call is collective.
#pragma once

#include "parcsr/par_csr.hpp"
#include "sparse/dynamic/layout.hpp"

namespace cairn {

class FloatingParts {
 public:
  FloatingParts(Context& context, const JoinedCsr& a);

  Index count() const { return count_; }

  // Of v over each part, on all ranks.
  Array<double> sums(const double* v) const;
  // Adds a constant on each part, so that v has these sums.
  void set_sums(double* v, const double* wanted) const;
  // Multiplies the null vectors' share of v by `factor`.
  void scale_in(double* v, double factor) const;
  // Takes the null vectors out of v, and returns the norm of what it took.
  double remove_from(double* v) const;

 private:
  Context& context_;
  Index rows_, count_ = 0;
  Array<Index> part_of_;           // `count_` for a row that is in none
  Array<Index> members_, starts_;  // this rank's rows, part by part
  Array<double> ones_, sizes_;
  RowProduct summation_;
};

}  // namespace cairn
