// The operators that a caller puts in the place of the matrix or the preconditioner, or adds to the matrix.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "parcsr/operators/operator.hpp"
#include "utilities/communicator.hpp"

namespace cairn {

class CallbackOperator final : public Operator {
 public:
  // Returns false to stop.
  using Callback = std::function<bool(const double* x, double* y)>;

  CallbackOperator(Context& context, Index rows, Callback callback, const char* role)
      : Operator(context, rows), callback_(std::move(callback)), role_(role) {}

  void apply(const double* x, double* y) override {
    context().runtime().synchronize();
    if (context().ranks().any(!callback_(x, y))) {
      throw Error(Status::stopped, "the ", role_, " callback stopped the solve");
    }
  }
  bool recordable() const override { return false; }

 private:
  Callback callback_;
  const char* role_;
};

// A linear term T of an operator A + T.
struct OperatorTerm {
  Index rows;
  // Collective. y += T x; on one rank it only launches kernels.
  std::function<void(const double* x, double* y)> add;
};

class OperatorWithTerm final : public Operator, private AccurateResiduals {
 public:
  OperatorWithTerm(std::shared_ptr<Operator> a, OperatorTerm term)
      : Operator(a->context(), a->rows()), a_(std::move(a)), term_(std::move(term)) {}

  void apply(const double* x, double* y) override {
    a_->apply(x, y);
    term_.add(x, y);
  }
  bool recordable() const override { return a_->recordable(); }
  AccurateResiduals* accurate_residuals() override { return a_->accurate_residuals() != nullptr ? this : nullptr; }

 private:
  // They are those of A for the right-hand sides b - T x, which have the digits of doubles.
  std::vector<ResidualNorms> form_residuals(const ResidualRequest& request) override;

  std::shared_ptr<Operator> a_;
  OperatorTerm term_;
};

}  // namespace cairn
