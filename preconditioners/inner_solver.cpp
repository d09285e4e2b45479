#include "preconditioners/inner_solver.hpp"

#include "device/launch.hpp"
#include "krylov/krylov_kernels.hpp"

namespace cairn {
namespace {

// Coordinates tell how many unknowns a node has.
void take_node_size(Context& context, const Inputs& inputs, GlobalIndex rows, Options& options) {
  const auto* const coordinates = inputs.find<TallMatrix>("coordinates");
  if (coordinates == nullptr || options.unknowns_per_node > 1) return;
  const Count nodes = context.ranks().sum(coordinates->values.size()) / coordinates->columns;
  if (nodes > 0 && rows % nodes == 0 && rows / nodes <= most_components) {
    options.unknowns_per_node = static_cast<int>(rows / nodes);
  }
}

}  // namespace

template <class Work>
void InnerSolver::naming_the_part(const Work& work) const {
  try {
    work();
  } catch (const Error& error) {
    if (error.status() != Status::invalid_input) throw;
    throw Error(error.status(), "in the part '", name_, "', which has a row for each ", rows_, ": ", error.what());
  }
}

InnerSolver::InnerSolver(const PreconditionerRequest& whole, const PartPlan& plan, const ParCsr& matrix)
    : context_(whole.context),
      name_(plan.name),
      rows_(plan.rows),
      options_(whole.options.of_part(plan.name, plan.options)),
      inputs_(whole.inputs.of_part(plan.name, plan.inputs)),
      method_(options_.krylov == KrylovMethod::automatic ? KrylovMethod::none : options_.krylov),
      keep_transfers_(whole.keep_transfers),
      needs_symmetry_(whole.needs_symmetry || is_cg(method_)) {
  options_.krylov = KrylovMethod::automatic;  // so that the method tells whether it is symmetric
  naming_the_part([&] {
    take_node_size(context_, inputs_, matrix.rows.global_size(), options_);
    if (matrix.rows.global_size() % options_.unknowns_per_node != 0) {
      throw Error(Status::invalid_input, "unknowns_per_node=", options_.unknowns_per_node, " does not divide the ",
                  matrix.rows.global_size(), " rows");
    }
    deal_hints(context_, inputs_, matrix.rows, options_.unknowns_per_node);
    if (varies() || options_.max_iterations != 1) {
      solve_.emplace(context_, matrix.diag.rows, method_, options_.max_iterations);
      a_.emplace(context_, matrix, options_.provider);
    }
    build(matrix, whole.progress);
  });
}

void InnerSolver::build(const ParCsr& matrix, const LevelProgress& progress) {
  preconditioner_.reset();
  preconditioner_ =
      Preconditioner::create({context_, matrix, options_, inputs_, keep_transfers_, needs_symmetry_, progress});
}

void InnerSolver::refresh(const ParCsr& matrix, Refresh kind) {
  keep_transfers_ = keep_transfers_ || kind == Refresh::galerkin;
  naming_the_part([&] {
    if (a_) a_.emplace(context_, matrix, options_.provider);
    if (!preconditioner_->refresh(matrix, kind)) build(matrix, {});
  });
}

void InnerSolver::apply_once(Application how, const double* r, double* z) {
  switch (how.form) {
    case Application::fast:
      return preconditioner_->inverse().apply(r, z);
    case Application::linear:
      return preconditioner_->apply_scaled(r, how.largest, z);
    case Application::transposed:
      return preconditioner_->apply_transposed(r, how.largest, z);
  }
}

void InnerSolver::run(Application how, const double* r, double* z) {
  if (!solve_) return apply_once(how, r, z);
  if (how.form == Application::transposed) {
    throw Error(Status::invalid_input, "the part '", name_, "' iterates, and so has no transposed form");
  }
  const auto precondition = [&](const double* residual, double* result) { apply_once(how, residual, result); };
  solve_->run(*a_, precondition, r, z);
}

// The room is taken at the first call, which is never a recorded one.
void InnerSolver::add(Application how, const double* r, double* z) {
  if (!solve_ && how.form != Application::transposed && preconditioner_->try_to_add(r, z)) return;
  if (addend_.empty()) addend_ = Array<double>(context_, rows());
  run(how, r, addend_);
  launch(context_, rows(), AddScaled{1, addend_, z});
}

Options InnerSolver::options() const {
  Options chosen = preconditioner_->with_choices(options_);
  chosen.krylov = method_;
  chosen.restart.reset();
  return chosen;
}

bool InnerSolver::symmetric() const {
  const KrylovMethod suited = preconditioner_->with_choices(options_).krylov;
  return preconditioner_->asymmetry().empty() && is_cg(suited) && (!varies() || is_cg(method_));
}

std::string InnerSolver::asymmetry() const {
  if (varies()) return concatenate("a Krylov method in the part '", name_, "'");
  const std::string own = preconditioner_->asymmetry();
  return own.empty() ? own : concatenate(own, " in the part '", name_, "'");
}

}  // namespace cairn
