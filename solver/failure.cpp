#include "solver/failure.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "utilities/error.hpp"

namespace cairn {
namespace {

using Ending = KrylovResult::Ending;

// What the matrix shows of why AMG does not suit it.
std::string advice_for_amg(const Options& used, const MatrixProperties& matrix) {
  if (matrix.has_constraints) return "some rows have no diagonal, which AMG leaves out; eliminate those unknowns";
  if (matrix.symmetric && (matrix.mixed_signs || (matrix.deficit > 0 && matrix.positive_share < 0.1))) {
    return "the matrix looks indefinite, as Helmholtz's is; set up with a definite one, such as the same with the "
           "shift's sign turned, and give the true one as the operator";
  }
  if (used.unknowns_per_node > 1) {
    if (!matrix.symmetric) return "for a reservoir try preconditioner=cpr, and for another system preconditioner=ilu";
    return used.coarsening == CoarseningMethod::aggregation
               ? "the material may be nearly incompressible, or the body thin; try cycle=w and sweeps=4"
               : "for elasticity give coordinates, and set coarsening=aggregation";
  }
  if (matrix.symmetric && matrix.positive_share > 0.25) {
    return concatenate(std::lround(100 * matrix.positive_share),
                       "% of the couplings have the diagonal's sign, so constants ",
                       "may not be the smooth vectors: for a system set unknowns_per_node, and edge elements, as for "
                       "Maxwell's equations, need an auxiliary-space method, which this is not");
  }
  if (matrix.imbalance > 16) return "some diagonals are small beside their rows; try preconditioner=ilu or direct";
  return matrix.symmetric || used.smoother == Smoother::ilu ? "try preconditioner=direct if the matrix is small enough"
                                                            : "try smoother=ilu";
}

std::string stronger_preconditioner(const Options& used, const MatrixProperties* matrix) {
  if (matrix != nullptr) return advice_for_amg(used, *matrix);
  if (used.preconditioner == PreconditionerKind::direct)
    return "the matrix is nearly singular, since a direct solve failed too";
  return used.preconditioner == PreconditionerKind::cpr ? "set pressure_unknown, or give pressure weights"
                                                        : "try preconditioner=amg";
}

std::string cause(const KrylovResult& result, const Options& used, const MatrixProperties* matrix) {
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
                         "has no solution; else ", stronger_preconditioner(used, matrix));
    case Ending::broke_down:
      return is_cg(used.krylov)
                 ? "the method broke down, as it does if the matrix is singular or indefinite; try krylov=gmres"
                 : "the method broke down, as it does if the matrix or the preconditioner is singular";
    default:
      return concatenate("raise max_iterations, or else ", stronger_preconditioner(used, matrix));
  }
}

}  // namespace

void require_convergence(const std::vector<KrylovResult>& results, const Options& used, int fallbacks,
                         const MatrixProperties* matrix) {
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
              " the tolerance ", used.tolerance, "; ", cause(*first, used, matrix));
}

}  // namespace cairn
