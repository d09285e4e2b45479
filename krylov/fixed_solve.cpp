#include "krylov/fixed_solve.hpp"

#include "device/launch.hpp"
#include "krylov/krylov_kernels.hpp"
#include "parcsr/vector.hpp"
#include "parcsr/vector_kernels.hpp"

namespace cairn {
namespace {

constexpr int most_steps = 100;

bool is_gmres(KrylovMethod method) { return method == KrylovMethod::gmres || method == KrylovMethod::flexible_gmres; }

}  // namespace

FixedSolve::FixedSolve(Context& context, Index rows, KrylovMethod method, int steps)
    : context_(context), rows_(rows), method_(method), steps_(steps) {
  if (method != KrylovMethod::none && !is_cg(method) && !is_gmres(method)) {
    throw Error(Status::invalid_input, "a part's Krylov method must be none, cg or gmres");
  }
  if (steps < 1 || steps > most_steps) {
    throw Error(Status::invalid_input, "a part makes 1 to ", most_steps, " iterations, not ", steps);
  }
  residual_ = Array<double>(context, rows);
  scalars_ = Array<double>(context, steps + 3);
  for (int k = 0; k < (is_gmres(method) ? steps : 1); ++k) {
    directions_.emplace_back(context, rows);
    images_.emplace_back(context, rows);
  }
}

void FixedSolve::run(Operator& a, const Precondition& precondition, const double* b, double* x) const {
  if (method_ == KrylovMethod::none) return iterate(a, precondition, b, x);
  copy(context_, b, rows_, residual_.data());
  set_zero(context_, Array<double>::borrow(x, rows_));
  if (is_cg(method_)) return conjugate_gradients(a, precondition, x);
  conjugate_residuals(a, precondition, x);
}

void FixedSolve::dot(const double* x, const double* y, double* result) const {
  reduce_into(context_, rows_, Dot{x, y}, result);
  sum_over_ranks(context_, result);
}

void FixedSolve::iterate(Operator& a, const Precondition& precondition, const double* b, double* x) const {
  precondition(b, x);
  for (int step = 1; step < steps_; ++step) {
    a.apply(x, residual_);
    launch(context_, rows_, FinishResidual{b, residual_});
    precondition(residual_, directions_[0]);
    launch(context_, rows_, AddScaled{1, directions_[0], x});
  }
}

void FixedSolve::conjugate_gradients(Operator& a, const Precondition& precondition, double* x) const {
  double *const p = directions_[0], *const work = images_[0];
  double *rz = scalars_, *former_rz = rz + 1, *const pq = rz + 2;
  for (int step = 0; step < steps_; ++step, std::swap(rz, former_rz)) {
    precondition(residual_, work);
    dot(residual_, work, rz);
    if (step > 0) launch(context_, rows_, AddQuotient{1, rz, former_rz, p, work});
    copy(context_, work, rows_, p);
    a.apply(p, work);
    dot(p, work, pq);
    launch(context_, rows_, AddQuotient{1, rz, pq, p, x});
    launch(context_, rows_, AddQuotient{-1, rz, pq, work, residual_});
  }
}

// It has the iterates of GMRES, and needs no small system on the host.
void FixedSolve::conjugate_residuals(Operator& a, const Precondition& precondition, double* x) const {
  double *const overlap = scalars_, *const squares = overlap + 1;
  for (int k = 0; k < steps_; ++k) {
    precondition(residual_, directions_[k]);
    a.apply(directions_[k], images_[k]);
    for (int j = 0; j < k; ++j) {
      dot(images_[k], images_[j], overlap);
      launch(context_, rows_, AddQuotient{-1, overlap, squares + j, images_[j], images_[k]});
      launch(context_, rows_, AddQuotient{-1, overlap, squares + j, directions_[j], directions_[k]});
    }
    dot(images_[k], images_[k], squares + k);
    dot(images_[k], residual_, overlap);
    launch(context_, rows_, AddQuotient{1, overlap, squares + k, directions_[k], x});
    launch(context_, rows_, AddQuotient{-1, overlap, squares + k, images_[k], residual_});
  }
}

}  // namespace cairn
