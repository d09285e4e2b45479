#include "preconditioners/subspace/correction.hpp"

#include <algorithm>

#include "amg/setup/components.hpp"
#include "krylov/krylov_kernels.hpp"
#include "parcsr/products/operations.hpp"
#include "parcsr/symmetry.hpp"

namespace cairn {

SubspaceCorrection::SubspaceCorrection(const PreconditionerRequest& request, const OptionValues& smoothing,
                                       const std::vector<SpacePlan>& plans)
    : Composite(request), matrix_(request.matrix) {
  const Grid fine = make_grid(context(), join(matrix_));
  symmetric_ = is_symmetric(context(), fine.a);
  smoothing_ = &add_part(request, {"smoothing", "unknown", smoothing}, matrix_);
  for (const SpacePlan& plan : plans) add_space(request, fine, plan);
  a_.emplace(context(), matrix_, request.options.provider);
  rest_ = Array<double>(context(), rows());
}

void SubspaceCorrection::add_space(const PreconditionerRequest& request, const Grid& fine, const SpacePlan& plan) {
  Space& space = spaces_.emplace_back(Space{plan.p});
  const CoarseSpace coarse = make_coarse_space(context(), fine, plan.p, symmetric_);
  if (coarse.matrix.rows.global_size() == 0) return;
  PartPlan part = plan.part;
  if (plan.components > 1) {
    const Array<Index> all = components_of(context(), plan.p.columns, plan.components, {});
    part.inputs.set("components",
                    Labels{plan.components, coarse.kept ? pick(context(), all, coarse.kept->places) : all});
  }
  if (coarse.kept) {
    for (const auto& [name, input] : plan.part.inputs.all()) {
      const JoinedCsr rows = rows_of(context(), join(*std::get<SharedMatrix>(input)), *coarse.kept);
      part.inputs.set(name, std::make_shared<const ParCsr>(split(context(), rows)));
    }
  }
  space.part = &add_part(request, part, split(context(), coarse.matrix));
  space.residual = Array<double>(context(), space.part->rows());
  space.correction = Array<double>(context(), space.part->rows());
  take_transfers(space, coarse);
}

void SubspaceCorrection::take_transfers(Space& space, const CoarseSpace& coarse) const {
  space.p = std::make_unique<MatrixOperator>(context(), split(context(), coarse.p), Provider::cairn);
  space.r = std::make_unique<MatrixOperator>(context(), split(context(), coarse.r), Provider::cairn);
}

bool SubspaceCorrection::refresh(const ParCsr& matrix, Refresh kind) {
  const Grid fine = make_grid(context(), join(matrix));
  if (symmetric_ != is_symmetric(context(), fine.a)) return false;
  smoothing_->refresh(matrix, kind);
  for (Space& space : spaces_) {
    const CoarseSpace coarse = make_coarse_space(context(), fine, space.given, symmetric_);
    if (context().ranks().any(coarse.matrix.local.rows != space.residual.size())) return false;
    if (space.part == nullptr) continue;
    space.part->refresh(split(context(), coarse.matrix), kind);
    take_transfers(space, coarse);
  }
  matrix_ = matrix;
  a_.emplace(context(), matrix_, Provider::cairn);
  transposed_a_.reset();
  return true;
}

void SubspaceCorrection::run(Application how, const double* r, double* z) {
  const bool turns = how.form == Application::transposed && !symmetric_;
  if (turns && !transposed_a_) {
    transposed_a_.emplace(context(), split(context(), transpose(context(), join(matrix_))), Provider::cairn);
  }
  const auto find_rest = [&] {
    (turns ? transposed_a_ : a_)->apply(z, rest_);
    launch(context(), rows(), FinishResidual{r, rest_});
  };
  const auto correct = [&](const Space& space) {
    if (space.part == nullptr) return;
    find_rest();
    space.r->apply(rest_, space.residual);
    space.part->run(how, space.residual, space.correction);
    space.p->apply(space.correction, rest_);
    launch(context(), rows(), AddScaled{1, rest_, z});
  };

  smoothing_->run(how, r, z);
  std::for_each(spaces_.begin(), spaces_.end(), correct);
  std::for_each(spaces_.rbegin() + 1, spaces_.rend(), correct);
  find_rest();
  smoothing_->add(how, rest_, z);
}

}  // namespace cairn
