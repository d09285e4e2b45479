// Subspace correction: the part `smoothing`, then a part for each coarse space, then all but the last again in reverse.
// Each corrects what the ones before it have left of the residual, so the whole is symmetric if they are.
#pragma once

#include "preconditioners/composite.hpp"
#include "preconditioners/subspace/coarse_space.hpp"

namespace cairn {

struct SpacePlan {
  PartPlan part;  // its inputs are matrices with a row for each column of P
  JoinedCsr p;
  int components = 1;  // that the columns of P interleave
};

class SubspaceCorrection : public Composite {
 public:
  bool refresh(const ParCsr& matrix, Refresh kind) final;

 protected:
  SubspaceCorrection(const PreconditionerRequest& request, const OptionValues& smoothing,
                     const std::vector<SpacePlan>& plans);

 private:
  struct Space {
    JoinedCsr given;              // P, with all its columns
    InnerSolver* part = nullptr;  // null if A has no energy there
    std::unique_ptr<MatrixOperator> p = {}, r = {};
    Array<double> residual = {}, correction = {};
  };

  void add_space(const PreconditionerRequest& request, const Grid& fine, const SpacePlan& plan);
  void take_transfers(Space& space, const CoarseSpace& coarse) const;
  void run(Application how, const double* r, double* z) final;
  void fill_in_choices(Options& options) const final { fill_in_parts(options, symmetric_); }

  ParCsr matrix_;
  bool symmetric_;
  std::optional<MatrixOperator> a_, transposed_a_;
  InnerSolver* smoothing_;
  std::vector<Space> spaces_;
  Array<double> rest_;
};

}  // namespace cairn
