// The orthogonal basis of GMRES, by classical Gram-Schmidt with one wait and one sum over ranks a vector.
//
// Normalising would cost a pass, so each vector keeps its length beside it. A new vector's length follows from its
// products by Pythagoras, and is measured in the next vector's pass. Where that would cancel, or shows that the basis
// is losing its orthogonality, the vector gets a second pass and is measured at once.
#pragma once

#include <vector>

#include "krylov/method.hpp"

namespace cairn {

// w = own_factor w + scale (the sum of factors[k] vectors[k]).
template <class Real>
void combine(const Operators& operators, const std::vector<Array<Real>>& vectors, const std::vector<double>& factors,
             double scale, double own_factor, double* w);

class Basis {
 public:
  // Of a candidate w for the next vector.
  struct Products {
    std::vector<double> with_vectors;
    double own_square, last_square;
  };
  // Collective. For bases of one size, each with its candidate.
  static std::vector<Products> products(const Operators& operators, const std::vector<const Basis*>& bases,
                                        const Columns<double>& candidates);

  Basis(const Array<double>& first, double length) : vectors_{first}, lengths_{length} {}

  const std::vector<Array<double>>& vectors() const { return vectors_; }
  // Takes the last vector's length from the products. Returns the entry of the previous column that rested on it.
  double settle(const Products& products);
  // Collective. Takes w in, and returns its coefficients in the normalised basis, of which the last is its own.
  std::vector<double> add(const Operators& operators, const Array<double>& w, const Products& products);
  // Makes the last vector orthogonal to the others. That is put off, since the last one of a pass is never needed.
  void orthogonalise(const Operators& operators);

 private:
  // Removes what the first pass has left of the others in the last vector, and adds that to its column.
  void orthogonalise_again(const Operators& operators, std::vector<double>& column);

  std::vector<Array<double>> vectors_;
  std::vector<double> lengths_;
  std::vector<double> projections_;  // that are still to be taken from the last vector
  double candidate_length_ = 0;      // by which the last vector is divided
  double expected_square_ = 0;       // of the last vector, by Pythagoras
  double miss_ = 0;                  // of that, for the vector before
};

}  // namespace cairn
