#include "amg/defaults/remedies.hpp"

#include <cmath>

#include "amg/defaults/defaults.hpp"
#include "amg/setup/aggregation/near_null_space.hpp"

namespace cairn {

std::vector<Remedy> remedies(const Options& given, const Options& used, const MatrixProperties& matrix,
                             const Hints& hints) {
  std::vector<Remedy> found;
  // The first setting is the point of it, and the others go with that.
  const auto consider = [&](bool applies, double worth_iterations, const OptionValues& settings) {
    const auto& [name, value] = settings.front();
    if (applies && given.get(name) == "auto" && used.get(name) != value) found.push_back({settings, worth_iterations});
  };
  constexpr double only_after_failure = INFINITY;
  const bool may_rotate = has_near_null_space(hints, used.unknowns_per_node) && used.restriction != Restriction::air;

  consider(true, 150, {{"max_levels", std::to_string(most_levels)}});
  consider(may_rotate && matrix.compactness > 0, 250, {{"coarsening", "aggregation"}});
  consider(true, 50, {{"restriction", "transpose"}, {"zero_sums", "rows"}});
  consider(used.aggressive_levels > 0 && (!matrix.symmetric || !is_even(matrix)), 60, {{"aggressive_levels", "0"}});
  consider(true, only_after_failure, {{"precision", "double"}});
  // ILU may be indefinite, which CG does not bear. Its triangular solves cost a GPU several cycles' time.
  const bool takes_cg = is_cg(given.krylov == KrylovMethod::automatic ? used.krylov : given.krylov);
  const double ilu_worth = matrix.rows > most_rows_of_small_matrix ? 250 : 70;
  consider(!takes_cg && !given.sweeps, ilu_worth, {{"smoother", "ilu"}, {"sweeps", "1"}, {"aggressive_levels", "0"}});
  consider(takes_cg && given.smoother == Smoother::automatic, only_after_failure,
           {{"sweeps", std::to_string(sturdy_sweeps)}, {"aggressive_levels", "0"}});
  return found;
}

Options with_settings(Options options, const OptionValues& settings) {
  for (const auto& [name, value] : settings) {
    if (options.get(name) == "auto") options.set(name, value);
  }
  return options;
}

}  // namespace cairn
