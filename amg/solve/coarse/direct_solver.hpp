// What solves the coarsest level exactly: a dense inverse, or sparse LDL^T factors, on one rank. The diagonal
// alone can stand in for them. Every call is collective.
#pragma once

#include <memory>

#include "options/cycle.hpp"
#include "parcsr/columns.hpp"
#include "parcsr/exchange/traffic.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

template <class Real>
class DirectSolver {
 public:
  // Solves with scale * a.
  static std::unique_ptr<DirectSolver> create(Context& context, const JoinedCsr& a, double scale, CoarseSolver kind);
  virtual ~DirectSolver() = default;

  virtual void solve(const Real* b, Real* x) = 0;
  // For the first `count` columns. The others of x are left, or solved too.
  virtual void solve(const Batch<Real>* b, Batch<Real>* x, int count) = 0;
  virtual double bytes() const = 0;
  virtual Traffic traffic() const { return {}; }
};

extern template class DirectSolver<float>;
extern template class DirectSolver<double>;

}  // namespace cairn
