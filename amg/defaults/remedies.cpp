#include "amg/defaults/remedies.hpp"

#include <algorithm>
#include <cmath>

#include "amg/defaults/defaults.hpp"
#include "amg/setup/aggregation/near_null_space.hpp"
#include "utilities/error.hpp"

namespace cairn {

std::vector<Remedy> remedies(const Options& given, const Options& used, const MatrixProperties& matrix,
                             const Hints& hints) {
  std::vector<Remedy> found;
  // The first setting is the point of it, and the others go with that.
  const auto consider = [&](bool applies, double worth_iterations, const OptionValues& settings) {
    const auto& [name, value] = settings.front();
    if (!applies || given.get(name) != "auto" || used.get(name) == value) return;
    const auto is_of_sweeps = [](const auto& setting) {
      return setting.first == "sweeps" || setting.first == "coarse_sweeps";
    };
    found.push_back({settings, worth_iterations, std::all_of(settings.begin(), settings.end(), is_of_sweeps)});
  };
  constexpr double only_after_failure = INFINITY;
  const bool may_rotate = has_near_null_space(hints, used.unknowns_per_node) && used.restriction != Restriction::air;

  consider(true, 150, {{"max_levels", std::to_string(most_levels)}});
  consider(may_rotate && matrix.compactness.of_shape > 0, 250, {{"coarsening", "aggregation"}});
  consider(true, 50, {{"restriction", "transpose"}, {"zero_sums", "rows"}});
  consider(used.aggressive_levels > 0 && (!matrix.symmetric || !is_even(matrix)), 60, {{"aggressive_levels", "0"}});
  const bool may_cancel = used.precision == Precision::mixed && may_be_stretched(matrix);
  consider(may_cancel && used.unknowns_per_node == 1, 40, {{"precision", "single"}});
  consider(true, only_after_failure, {{"precision", "double"}});
  // ILU may be indefinite, which CG does not bear. Its triangular solves cost a GPU several cycles' time.
  const bool takes_cg = is_cg(given.krylov == KrylovMethod::automatic ? used.krylov : given.krylov);
  const double ilu_worth = is_large(matrix) ? 250 : 70;
  consider(!takes_cg && !given.sweeps, ilu_worth, {{"smoother", "ilu"}, {"sweeps", "1"}, {"aggressive_levels", "0"}});
  const bool may_sweep_more = takes_cg && given.smoother == Smoother::automatic;
  const std::string sweeps = std::to_string(sturdy_sweeps);
  // Sweeps in 16 bits are cheap beside CG's own product, and a polynomial does what the coarse levels leave.
  const bool sweeps_are_cheap = is_large(matrix) && used.precision == Precision::mixed && used.unknowns_per_node == 1;
  consider(may_sweep_more && sweeps_are_cheap, 150, {{"sweeps", sweeps}, {"coarse_sweeps", "2"}});
  consider(may_sweep_more, only_after_failure, {{"sweeps", sweeps}, {"aggressive_levels", "0"}});
  return found;
}

std::string advice_for_amg(const Options& used, const MatrixProperties& matrix) {
  if (matrix.has_constraints) return "some rows have no diagonal, which AMG leaves out; try preconditioner=split";
  if (matrix.symmetric && (matrix.mixed_signs || (matrix.deficit > 0 && matrix.positive_share < 0.1))) {
    return "the matrix looks indefinite, as Helmholtz's is; set up with a definite one, such as the same with the "
           "shift's sign turned, and give the true one as the operator";
  }
  if (used.unknowns_per_node > 1) {
    if (!matrix.symmetric) return "for a reservoir try preconditioner=cpr, and for another system preconditioner=ilu";
    if (matrix.node_size > 1)
      return "for elasticity give coordinates, and for edge elements give the inputs gradient and vertices";
    return used.coarsening == CoarseningMethod::aggregation
               ? "the material may be nearly incompressible, or the body thin; try cycle=w and sweeps=4"
               : "for elasticity give coordinates, and set coarsening=aggregation";
  }
  if (matrix.symmetric && has_many_positive_couplings(matrix)) {
    return concatenate(std::lround(100 * matrix.positive_share),
                       "% of the couplings have the diagonal's sign, so constants ",
                       "may not be the smooth vectors: for a system set unknowns_per_node; for edge elements, as for "
                       "Maxwell's equations, give the inputs gradient and vertices; for high order, a subspace");
  }
  if (matrix.imbalance > 16) return "some diagonals are small beside their rows; try preconditioner=ilu or direct";
  return matrix.symmetric || used.smoother == Smoother::ilu ? "try preconditioner=direct if the matrix is small enough"
                                                            : "try smoother=ilu";
}

}  // namespace cairn
