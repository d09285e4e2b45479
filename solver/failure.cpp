#include "solver/failure.hpp"

#include <algorithm>
#include <string>

#include "utilities/error.hpp"

namespace cairn {
namespace {

using Ending = KrylovResult::Ending;

std::string stronger_preconditioner(const Options& used) {
  if (used.preconditioner == PreconditionerKind::amg) {
    const std::string hint = used.unknowns_per_node == 1
                                 ? "set unknowns_per_node if the matrix is a system"
                                 : "give coordinates for elasticity, or try preconditioner=cpr for a reservoir";
    return used.smoother == Smoother::ilu ? hint : "try smoother=ilu, or " + hint;
  }
  return used.preconditioner == PreconditionerKind::cpr ? "set pressure_unknown, or give pressure weights"
                                                        : "try preconditioner=amg";
}

std::string cause(const KrylovResult& result, const Options& used) {
  if (result.ending != Ending::inconsistent && result.residual <= result.rounding_of_x) {
    return concatenate("the last digits of x can cause a residual of ", result.rounding_of_x,
                       ", so double precision is at its limit: the tolerance is below rounding, the rows are badly ",
                       "scaled, or the matrix is nearly singular");
  }
  switch (result.ending) {
    case Ending::inconsistent:
      return concatenate(
          "the right-hand side is inconsistent: the matrix is singular, and a part of b of relative size ",
          result.least_residual, " lies outside its range; subtract that part from b");
    case Ending::stalled:
      return concatenate("the residual stopped falling, as it does if the tolerance is below rounding or the system ",
                         "has no solution; else ", stronger_preconditioner(used));
    case Ending::broke_down:
      return is_cg(used.krylov)
                 ? "the method broke down, as it does if the matrix is singular or indefinite; try krylov=gmres"
                 : "the method broke down, as it does if the matrix or the preconditioner is singular";
    default:
      return concatenate("raise max_iterations, or ", stronger_preconditioner(used));
  }
}

}  // namespace

void require_convergence(const std::vector<KrylovResult>& results, const Options& used, int fallbacks) {
  for (const KrylovResult& result : results) {
    if (result.ending != Ending::stopped) continue;
    throw Error(Status::stopped, "the monitor stopped the solve after ", result.iterations, " iterations");
  }
  const auto failed = [](const KrylovResult& result) { return result.ending != Ending::converged; };
  const auto first = std::find_if(results.begin(), results.end(), failed);
  if (first == results.end()) return;
  const std::string which = results.size() == 1
                                ? ""
                                : concatenate(std::count_if(first, results.end(), failed), " of ", results.size(),
                                              " right-hand sides failed; for b[", first - results.begin(), "] ");
  const std::string tried =
      fallbacks == 0 ? "" : concatenate(" and ", fallbacks, " fall-back", fallbacks > 1 ? "s" : "");
  throw Error(Status::not_converged, which, "the relative residual is ", first->residual, " after ", first->iterations,
              " iterations", tried, first->residual <= used.tolerance ? ", too uncertain for" : ", above",
              " the tolerance ", used.tolerance, "; ", cause(*first, used));
}

}  // namespace cairn
