// A preconditioner that holds its matrix in floats can offer that too. An iteration then runs on floats alone, in half
// the bytes, and a true residual now and then undoes the drift.
#pragma once

#include "device/kernel.hpp"

namespace cairn {

// Where the rows of a cycle lie in its caller's vectors.
struct RowPlaces {
  const Index* places = nullptr;  // null if they lie in the same order

  CAIRN_KERNEL Index operator[](Index row) const { return places == nullptr ? row : places[row]; }
};

// Takes a level's right-hand side and makes the first sweep, from x = 0, which needs no matrix.
template <class Real>
struct FirstSweep {
  const Real* inverse_diagonal;
  Real weight;
  Real *b, *x;

  CAIRN_KERNEL void store(Index row, Real value, Real own_inverse) const {
    b[row] = value;
    x[row] = weight * own_inverse * value;
  }
};

// It keeps the residual r itself. A 1 in z or p stands for unit(). Every call is collective, and leaves this rank's
// part of a dot product in the back end's memory.
class RoundedSystem {
 public:
  virtual ~RoundedSystem() = default;

  virtual double unit() const = 0;
  // The order of all its vectors of floats.
  virtual RowPlaces places() const = 0;
  // The length of a p, which has room for its ghosts.
  virtual Index operand_size() const = 0;

  // Before each precondition(), r is set by the first, or by a kernel that stores every row through the second.
  virtual void set_residual(const double* r) = 0;
  virtual FirstSweep<float> residual() const = 0;

  // Room for a vector, which set_residual() leaves alone and precondition() does not.
  virtual float* spare() const = 0;

  // z = M r, and r . z.
  virtual void precondition(float* z, double* dot) = 0;
  // q = A p, and p . q.
  virtual void multiply(float* p, float* q, double* dot) = 0;
};

}  // namespace cairn
