// A part of a composite preconditioner: any preconditioner, with the options and inputs under the part's name, and
// around it a Krylov solve of fixed length if those ask for one. Every call that takes vectors or a matrix is
// collective.
#pragma once

#include "krylov/fixed_solve.hpp"
#include "parcsr/operators/matrix_operator.hpp"
#include "preconditioners/preconditioner.hpp"

namespace cairn {

// Which of a preconditioner's three ways to apply it is meant.
struct Application {
  enum Form { fast, linear, transposed } form;
  double largest = 1;  // of the residual, roughly
};

// What a composite says of a part.
struct PartPlan {
  std::string name;
  std::string rows;  // what they stand for, since the part's errors count them
  OptionValues options = {};
  Inputs inputs = {};
};

class InnerSolver {
 public:
  InnerSolver(const PreconditionerRequest& whole, const PartPlan& plan, const ParCsr& matrix);

  void run(Application how, const double* r, double* z);
  // z += M r.
  void add(Application how, const double* r, double* z);
  // The part is built anew if it has no such refresh.
  void refresh(const ParCsr& matrix, Refresh kind);

  const std::string& name() const { return name_; }
  Index rows() const { return preconditioner_->inverse().rows(); }
  const Preconditioner& preconditioner() const { return *preconditioner_; }
  // With the choices that were made for "auto".
  Options options() const;
  bool recordable() const { return preconditioner_->inverse().recordable() && (!a_ || a_->recordable()); }
  // Whether its matrix and its preconditioner are.
  bool symmetric() const;
  // A Krylov method makes the result depend on r in a way that is not linear.
  bool varies() const { return method_ != KrylovMethod::none; }
  // As Preconditioner::asymmetry.
  std::string asymmetry() const;

 private:
  void build(const ParCsr& matrix, const LevelProgress& progress);
  void apply_once(Application how, const double* r, double* z);
  template <class Work>
  void naming_the_part(const Work& work) const;

  Context& context_;
  std::string name_, rows_;
  Options options_;
  Inputs inputs_;
  KrylovMethod method_;
  bool keep_transfers_, needs_symmetry_;
  std::unique_ptr<Preconditioner> preconditioner_;
  std::optional<MatrixOperator> a_;
  std::optional<FixedSolve> solve_;
  Array<double> addend_;
};

}  // namespace cairn
