// A linear map on vectors that are dealt to ranks: a matrix, a preconditioner or a caller's function.
#pragma once

#include <vector>

#include "device/context.hpp"
#include "parcsr/columns.hpp"

namespace cairn {

// A preconditioner that works in float loses nothing by handing over floats, which halves their bytes and room.
class FloatResults {
 public:
  virtual ~FloatResults() = default;
  // A power of two.
  virtual double unit() const = 0;
  // As Operator::apply_many, with the results unit() y.
  virtual void apply_to_floats(const Columns<const double>& x, const Columns<float>& y, Batch<double>* dots) = 0;
};

class FloatOperands {
 public:
  virtual ~FloatOperands() = default;
  // As Operator::apply_many, with the operands `unit` x.
  virtual void apply_from_floats(const Columns<const float>& x, double unit, const Columns<double>& y,
                                 Batch<double>* dots) = 0;
};

// r = scale (b - A x) for each column. A scale is a power of two.
struct ResidualRequest {
  Columns<const double> b, x;
  Batch<double> scales;
  Columns<double> r;
  // Unless it is 0, r gets a zero in each row that is solved: to rounding, or to this much of x.
  double negligible = 0;
};

// Over all ranks. All but the first are 0 where they are not known.
struct ResidualNorms {
  double residual = 0;       // times the scale, as the next two are
  double error = 0;          // the exact residual's norm differs by no more
  double rounding_of_x = 0;  // what a change in the last digit of each entry of x can add
  // With each row divided by its magnitude, and without the rows that are solved to rounding.
  double equilibrated_residual = 0, equilibrated_b = 0;
};

// An operator whose entries are at hand can form residuals in more digits than apply() has.
class AccurateResiduals {
 public:
  virtual ~AccurateResiduals() = default;
  virtual std::vector<ResidualNorms> form_residuals(const ResidualRequest& request) = 0;
};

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
  // Whether it is known to be linear but for the rounding of doubles.
  virtual bool exactly_linear() const { return false; }

  // For each column, with its dot unless `dots` is null. Unless it is overridden, it takes one column after the other.
  virtual void apply_many(const Columns<const double>& x, const Columns<double>& y, Batch<double>* dots);
  // Makes room for so many columns to share their passes, or for 1 gives that room back. It is not collective.
  virtual void reserve_columns(int /*count*/) {}

  // Each is null unless the operator has that form.
  virtual FloatResults* float_results() { return nullptr; }
  virtual FloatOperands* float_operands() { return nullptr; }
  virtual AccurateResiduals* accurate_residuals() { return nullptr; }

 private:
  Context& context_;
  Index rows_;
};

}  // namespace cairn
