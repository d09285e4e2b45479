#include "amg/solve/coarse/direct_solver.hpp"

#include "amg/solve/batch_kernels.hpp"
#include "amg/solve/coarse/dense_solver.hpp"
#include "amg/solve/coarse/direct_solver_kernels.hpp"
#include "device/launch.hpp"
#include "parcsr/exchange/gathering.hpp"
#include "parcsr/operators/ldlt_operator.hpp"

namespace cairn {
namespace {

// Where a column starts. A rank without rows has no batches.
template <class SomeBatch>
auto* column_of(SomeBatch* batches, int column) {
  return batches == nullptr ? nullptr : batches->at + column;
}

template <class Real>
class Dense final : public DirectSolver<Real> {
 public:
  Dense(Context& context, const JoinedCsr& a, double scale) : context_(context), inverse_(context, a.local, scale) {}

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
    for (int k = 0; k < count; ++k) solve_strided(column_of(b, k), column_of(x, k), most_columns);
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

template <class Real>
class Diagonal final : public DirectSolver<Real> {
 public:
  Diagonal(Context& context, const Csr& a, double scale) : context_(context), inverses_(context, a.rows) {
    launch(context, a.rows, InvertDiagonalEntries{a.view(), scale, inverses_});
  }

  void solve(const Real* b, Real* x) override { divide(b, x, 1); }
  void solve(const Batch<Real>* b, Batch<Real>* x, int /*count*/) override {
    divide(column_of(b, 0), column_of(x, 0), most_columns);
  }
  double bytes() const override { return static_cast<double>(inverses_.bytes()); }

 private:
  void divide(const Real* b, Real* x, int width) {
    launch(context_, static_cast<Index>(inverses_.size()), DivideByDiagonal<Real>{inverses_, width, b, x});
  }

  Context& context_;
  Array<double> inverses_;
};

// For a matrix that is still spread over ranks, as the only level of a hierarchy is.
template <class Real>
class Gathered final : public DirectSolver<Real> {
 public:
  Gathered(Context& context, Gathering gathering, std::unique_ptr<DirectSolver<Real>> solver)
      : context_(context),
        gathering_(std::move(gathering)),
        solver_(std::move(solver)),
        b_(context, gathering_.size()),
        x_(zeros<Batch<Real>>(context, gathering_.size())) {}

  void solve(const Real* b, Real* x) override { solve_items(b, x); }
  void solve(const Batch<Real>* b, Batch<Real>* x, int count) override { solve_items(b, x, count); }
  double bytes() const override { return solver_->bytes(); }
  Traffic traffic() const override {
    Traffic traffic;
    traffic.add<Real>(gathering_.route());
    traffic.add<Real>(gathering_.route().reversed());
    return traffic;
  }

 private:
  template <class Item, class... Rest>
  void solve_items(const Item* b, Item* x, Rest... rest) {
    auto* const whole_b = reinterpret_cast<Item*>(b_.data());
    auto* const whole_x = reinterpret_cast<Item*>(x_.data());
    gathering_.collect(context_, b, whole_b);
    solver_->solve(whole_b, whole_x, rest...);
    gathering_.hand_back(context_, whole_x, x);
  }

  Context& context_;
  Gathering gathering_;
  std::unique_ptr<DirectSolver<Real>> solver_;
  Array<Batch<Real>> b_, x_;
};

template <class Real>
std::unique_ptr<DirectSolver<Real>> on_one_rank(Context& context, const JoinedCsr& a, double scale, CoarseSolver kind) {
  if (kind == CoarseSolver::ldlt) return std::make_unique<Sparse<Real>>(context, a, scale);
  return std::make_unique<Dense<Real>>(context, a, scale);
}

}  // namespace

template <class Real>
std::unique_ptr<DirectSolver<Real>> DirectSolver<Real>::create(Context& context, const JoinedCsr& a, double scale,
                                                               CoarseSolver kind) {
  if (kind == CoarseSolver::diagonal) return std::make_unique<Diagonal<Real>>(context, a.local, scale);
  if (kind != CoarseSolver::ldlt && a.rows.global_size() > DenseSolver::most_rows) {
    throw Error(Status::invalid_input, "the coarsest level has ", a.rows.global_size(),
                " rows, but coarse_solver=dense takes at most ", DenseSolver::most_rows,
                "; lower max_coarse_rows, or set coarse_solver=ldlt for a symmetric matrix");
  }
  const Gathering gathering(context, a.rows, context.ranks().size());
  auto solver = on_one_rank<Real>(context, gathering.square(context, a), scale, kind);
  if (!gathering.moves()) return solver;
  return std::make_unique<Gathered<Real>>(context, gathering, std::move(solver));
}

template class DirectSolver<float>;
template class DirectSolver<double>;

}  // namespace cairn
