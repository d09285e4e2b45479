#include "solver/failure.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "utilities/error.hpp"

namespace cairn {
namespace {

using Ending = KrylovResult::Ending;

std::string cause(const KrylovResult& result, const Options& used, const std::string& advice) {
  if (result.residual <= used.tolerance && result.equilibrated_residual > equilibrated_tolerance(used.tolerance)) {
    return concatenate(
        "with each row divided by its magnitude it is ", result.equilibrated_residual,
        ", so large rows hide small ones that are not solved yet; raise max_iterations, or scale the rows");
  }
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
                         "has no solution; else ", advice);
    case Ending::broke_down:
      return is_cg(used.krylov) || used.krylov == KrylovMethod::minres
                 ? "the method broke down, as it does if the matrix is singular or indefinite; try krylov=gmres"
                 : "the method broke down, as it does if the matrix or the preconditioner is singular";
    default:
      return concatenate("raise max_iterations, or else ", advice);
  }
}

}  // namespace

void require_convergence(const std::vector<KrylovResult>& results, const Options& used, int fallbacks,
                         const std::string& advice) {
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
              " the tolerance ", used.tolerance, "; ", cause(*first, used, advice));
}

}  // namespace cairn
