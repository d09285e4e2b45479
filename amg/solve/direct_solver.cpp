#include "amg/solve/direct_solver.hpp"

#include "amg/solve/batch_kernels.hpp"
#include "amg/solve/dense_solver.hpp"
#include "device/launch.hpp"
#include "parcsr/ldlt_operator.hpp"

namespace cairn {
namespace {

template <class Real>
class Dense final : public DirectSolver<Real> {
 public:
  Dense(Context& context, const JoinedCsr& a, double scale) : context_(context), inverse_(context, a, scale) {}

  void solve(const Real* b, Real* x) override { inverse_.solve(context_, b, x); }
  void solve(const Batch<Real>* b, Batch<Real>* x, int /*count*/) override { inverse_.solve(context_, b, x); }
  double bytes() const override { return static_cast<double>(inverse_.bytes()); }

 private:
  Context& context_;
  DenseSolver inverse_;
};

template <class Real>
class Sparse final : public DirectSolver<Real> {
 public:
  Sparse(Context& context, const JoinedCsr& a, double scale)
      : inverse_(context, a, ldlt::Flaws::tolerate), scale_(scale), column_(context, a.local.rows) {}

  void solve(const Real* b, Real* x) override { solve_strided(b, x, 1); }
  void solve(const Batch<Real>* b, Batch<Real>* x, int count) override {
    for (int k = 0; k < count; ++k) solve_strided(b->at + k, x->at + k, most_columns);
  }
  double bytes() const override { return static_cast<double>(inverse_.bytes()); }

 private:
  void solve_strided(const Real* b, Real* x, int stride) {
    launch(inverse_.context(), inverse_.rows(), ConvertColumn<Real, double>{b, stride, column_, 1});
    inverse_.update(column_, column_, {1 / scale_});
    launch(inverse_.context(), inverse_.rows(), ConvertColumn<double, Real>{column_, 1, x, stride});
  }

  LdltOperator inverse_;
  double scale_;
  Array<double> column_;
};

}  // namespace

template <class Real>
std::unique_ptr<DirectSolver<Real>> DirectSolver<Real>::create(Context& context, const JoinedCsr& a, double scale,
                                                               CoarseSolver kind) {
  if (kind == CoarseSolver::ldlt) return std::make_unique<Sparse<Real>>(context, a, scale);
  if (a.rows.global_size() > DenseSolver::most_rows) {
    throw Error(Status::invalid_input, "the coarsest level has ", a.rows.global_size(),
                " rows, but coarse_solver=dense takes at most ", DenseSolver::most_rows,
                "; lower max_coarse_rows, or set coarse_solver=ldlt for a symmetric matrix");
  }
  return std::make_unique<Dense<Real>>(context, a, scale);
}

template class DirectSolver<float>;
template class DirectSolver<double>;

}  // namespace cairn
