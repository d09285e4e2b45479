// A linear map on vectors that are dealt to ranks: a matrix, a preconditioner or a caller's function.
#pragma once

#include "device/context.hpp"

namespace cairn {

// Arrays are this rank's parts, in the back end's memory. Every call is collective.
class Operator {
 public:
  Operator(Context& context, Index rows) : context_(context), rows_(rows) {}
  virtual ~Operator() = default;

  Context& context() const { return context_; }
  Index rows() const { return rows_; }

  virtual void apply(const double* x, double* y) = 0;
  // Also leaves this rank's part of x . y at `dot`, in the back end's memory.
  virtual void apply_and_dot(const double* x, double* y, double* dot);
  // Whether, on one rank, the work is only launches, so that Runtime::record takes it.
  virtual bool recordable() const { return true; }

 private:
  Context& context_;
  Index rows_;
};

}  // namespace cairn
