// Block ILU(0) of one rank's rows: M = (I + L) D (I + U), where L and U are strictly triangular with the pattern of A's
// blocks, and M equals A on that pattern.
//
// The solves with I + L and I + U are exact, level by level, or are k Jacobi iterations, which put I - T + ... ± T^k in
// the place of (I + T)^-1. For a symmetric matrix U is the transpose of L, so both kinds are symmetric operators.
//
// A pivot that has vanished beside its diagonal block of A is perturbed: it takes that block's size. So a singular
// matrix, or one without a diagonal, has factors too.
#pragma once

#include <array>

#include "sparse/block_csr.hpp"
#include "sparse/ilu/levels.hpp"

namespace cairn {

struct IluSettings {
  int block_size = 1;         // must divide the rows
  int jacobi_iterations = 0;  // 0 for exact solves
  double scale = 1;           // the factors are those of scale * A
  GlobalIndex first_row = 0;  // for messages
};

// Real is the type of the vectors and of the stored factors. The factorisation itself is in double precision.
template <class Real>
class Ilu {
 public:
  // Columns from a.rows on are left out. Throws, on this rank alone, if a row's factors overflow.
  Ilu(Context& context, const Csr& a, const IluSettings& settings);

  // Neither allocates nor waits. The two vectors may be the same.
  // z = M^-1 r.
  void solve(Context& context, const Real* r, Real* z) const { run(context, r, z, 0, nullptr); }
  // x += weight M^-1 r.
  void add_solution(Context& context, const Real* r, Real weight, Real* x) const {
    run(context, r, work_[1], weight, x);
  }

  // Of the factors.
  std::size_t bytes() const { return lower_.blocks.bytes() + inverses_.bytes() + upper_.blocks.bytes(); }

 private:
  // For exact solves, the rows are stored in the order of their levels. Otherwise there are no levels.
  struct Triangle {
    BlockCsrOf<Real> blocks;
    Levels levels;
  };

  void run(Context& context, const Real* r, Real* z, Real weight, Real* total) const;
  void substitute(Context& context, const Triangle& triangle, const Real* b, Real* x, Real weight, Real* total) const;

  Index rows_;
  int block_size_, iterations_;
  Triangle lower_, upper_;
  Array<Real> inverses_;  // of D's blocks
  std::array<Array<Real>, 4> work_;
};

extern template class Ilu<float>;
extern template class Ilu<double>;

}  // namespace cairn
