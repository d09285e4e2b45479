// The type "cairn" of PETSc's Krylov methods: Cairn's whole solve, around the PC of the same type.
#include <petsc/private/kspimpl.h>

#include <optional>

#include "plugins/common/goal.hpp"
#include "plugins/petsc/options.hpp"
#include "plugins/petsc/types.hpp"

namespace cairn::plugin {
namespace {

OptionValues& options_of(KSP ksp) { return *static_cast<OptionValues*>(ksp->data); }

// A PC of another type has read none of Cairn's options.
PC own_pc(KSP ksp, bool reads_options) {
  PC pc = nullptr;
  call(KSPGetPC(ksp, &pc));
  if (is_cairn(pc)) return pc;
  call(PCSetType(pc, "cairn"));
  if (reads_options) call(PCSetFromOptions(pc));
  if (!is_cairn(pc))
    refuse("-ksp_type cairn has Cairn's own preconditioner; leave out -pc_type, or choose another KSP");
  return pc;
}

template <class Items>
PetscErrorCode set_from_options(KSP ksp, Items items) {
  return guard(ksp, [&] {
    for (int index = 0; index < cairn_option_count(); ++index) {
      const std::string name = describe_option(index, "name");
      const bool is_petscs = name == "tolerance" || name == "max_iterations";
      if (is_krylov_option(name) && !is_petscs) read_option(items, "-ksp_cairn_", index, options_of(ksp));
    }
  });
}

PetscErrorCode set_up(KSP ksp) {
  return guard(ksp, [&] { own_pc(ksp, ksp->setfromoptionscalled > 0); });
}

struct Listener {
  KSP ksp;
  double b_norm;

  int hear(PetscInt iteration, double residual) const {
    ksp->its = iteration;
    ksp->rnorm = residual;
    return KSPLogResidualHistory(ksp, residual) != 0 || KSPMonitor(ksp, iteration, residual) != 0 ? 1 : 0;
  }
  static int forward(const char* stage, int step, double relative, void* user) {
    const Listener& listener = *static_cast<Listener*>(user);
    return std::string_view(stage) == "solve" ? listener.hear(step, relative * listener.b_norm) : 0;
  }
};

double first_residual(KSP ksp, Mat a) {
  Vec r = nullptr;
  PetscReal size = 0;
  call(VecDuplicate(ksp->vec_rhs, &r));
  const std::unique_ptr<Vec, decltype(&VecDestroy)> owner(&r, VecDestroy);
  call(MatResidual(a, ksp->vec_rhs, ksp->vec_sol, r));
  call(VecNorm(r, NORM_2, &size));
  return size;
}

void configure(KSP ksp, Preconditioner& solver, Mat a, double b_norm) {
  MatNullSpace null_space = nullptr;
  call(MatGetNullSpace(a, &null_space));
  with_vectors(null_space, static_cast<PetscInt>(solver.local_rows()), takes_device_vectors(ksp->pc),
               [&](const std::vector<Values>& vectors) { solver.set_null_space(vectors); });
  // What setup found of symmetry says nothing of another matrix.
  solver.set_option("krylov", was_set_up_for_its_operator(ksp->pc) ? "auto" : "gmres");
  for (const auto& [name, value] : options_of(ksp)) solver.set_option(name.c_str(), value.c_str());
  set_goal(solver, std::max(ksp->rtol, b_norm > 0 ? ksp->abstol / b_norm : 0), ksp->max_it);
}

// Returns whether it converged.
bool run(KSP ksp, Preconditioner& solver, Listener* listener) {
  const bool from_device = takes_device_vectors(ksp->pc);
  const VecArray b(ksp->vec_rhs, VecArray::Use::read, from_device), x(ksp->vec_sol, VecArray::Use::update, from_device);
  std::optional<Preconditioner::Vector> own_b, own_x;
  together(solver.ranks(), [&] {
    own_b.emplace(solver.vector(b.values()));
    own_x.emplace(solver.vector(x.values()));
  });
  const Preconditioner::Monitoring monitoring(solver, listener != nullptr ? Listener::forward : nullptr, listener);
  const bool converged = solver.solve(own_b->get(), own_x->get());
  if (!converged) call(PetscInfo(ksp, "Cairn: %s\n", cairn_last_error()));
  own_x->write_back();
  return converged;
}

PetscErrorCode solve(KSP ksp) {
  return guard(ksp, [&] {
    if (ksp->transpose_solve) refuse("-ksp_type cairn has no transposed solve; use -pc_type cairn under another KSP");
    if (!is_cairn(ksp->pc)) refuse("-ksp_type cairn needs the PC of type cairn");
    call(PCSetUp(ksp->pc));  // PETSc leaves that to PCApply for a matrix that has changed in place
    PCFailedReason failure = PC_NOERROR;
    call(PCGetFailedReason(ksp->pc, &failure));
    if (failure != PC_NOERROR) {
      ksp->reason = KSP_DIVERGED_PC_FAILED;
      return;
    }
    Mat a = nullptr;
    PetscBool is_shell = PETSC_FALSE;
    call(KSPGetOperators(ksp, &a, nullptr));
    call(MatIsShell(a, &is_shell));
    if (is_shell) refuse("-ksp_type cairn needs the operator's entries; use -pc_type cairn under another KSP");
    Preconditioner& solver = solver_for(ksp->pc, a);

    Listener listener{ksp, 0};
    ksp->its = 0;
    call(VecNorm(ksp->vec_rhs, NORM_2, &listener.b_norm));
    ksp->rnorm0 = ksp->rnorm = ksp->guess_zero ? listener.b_norm : first_residual(ksp, a);
    if (PetscIsInfOrNanReal(ksp->rnorm)) {
      ksp->reason = KSP_DIVERGED_NANORINF;
      return;
    }
    configure(ksp, solver, a, listener.b_norm);
    const bool listens = !on_all(solver.ranks(), ksp->numbermonitors == 0 && ksp->res_hist == nullptr);
    if (listens && listener.hear(0, ksp->rnorm) != 0) refuse("a monitor failed");
    const bool converged = run(ksp, solver, listens ? &listener : nullptr);

    ksp->its = static_cast<PetscInt>(solver.statistic("iterations"));
    ksp->rnorm = solver.statistic("residual") * listener.b_norm;
    if (converged) {
      ksp->reason = ksp->rnorm <= ksp->abstol ? KSP_CONVERGED_ATOL : KSP_CONVERGED_RTOL;
    } else {
      ksp->reason = ksp->its >= ksp->max_it ? KSP_DIVERGED_ITS : KSP_DIVERGED_BREAKDOWN;
    }
  });
}

PetscErrorCode destroy(KSP ksp) {
  delete &options_of(ksp);
  ksp->data = nullptr;
  return {};
}

}  // namespace

PetscErrorCode create_ksp(KSP ksp) {
  return guard(ksp, [&] {
    ksp->data = new OptionValues;
    ksp->ops->setfromoptions = set_from_options;
    ksp->ops->setup = set_up;
    ksp->ops->solve = solve;
    ksp->ops->destroy = destroy;
    ksp->ops->buildsolution = KSPBuildSolutionDefault;
    ksp->ops->buildresidual = KSPBuildResidualDefault;
    call(KSPSetSupportedNorm(ksp, KSP_NORM_UNPRECONDITIONED, PC_RIGHT, 3));
    call(KSPSetSupportedNorm(ksp, KSP_NORM_UNPRECONDITIONED, PC_LEFT, 2));
    // Coordinates that the program gives from now on reach Cairn.
    own_pc(ksp, true);
  });
}

}  // namespace cairn::plugin
