#include "preconditioners/preconditioner.hpp"

#include "amg/solve/smoothers/schedule.hpp"

namespace cairn {

std::unique_ptr<Preconditioner> make_preconditioner(const PreconditionerRequest& request) {
  switch (request.options.preconditioner) {
    case PreconditionerKind::amg:
      return make_amg(request);
    case PreconditionerKind::ilu:
      return make_ilu(request);
    case PreconditionerKind::ldlt:
      return make_ldlt(request);
    case PreconditionerKind::cpr:
      return make_cpr(request);
    case PreconditionerKind::direct:
      return make_direct(request);
    default:
      return make_diagonal(request);
  }
}

void fill_in(Options& options, const Options& chosen) {
  for (const OptionDescription& option : describe_options()) {
    if (options.get(option.name) == "auto") options.set(option.name, chosen.get(option.name));
  }
}

const char* asymmetry(const Options& given) {
  if (given.preconditioner == PreconditionerKind::cpr) return "preconditioner=cpr";
  if (given.preconditioner != PreconditionerKind::amg) return nullptr;
  if (given.restriction == Restriction::air) return "restriction=air";
  if (given.cycle == CycleShape::f) return "cycle=f";
  return makes_symmetric_cycle(given) ? nullptr : "a way down that does not mirror the way up";
}

void choose_krylov(Options& options, bool symmetric) {
  if (options.krylov == KrylovMethod::automatic) options.krylov = symmetric ? KrylovMethod::cg : KrylovMethod::gmres;
}

}  // namespace cairn
