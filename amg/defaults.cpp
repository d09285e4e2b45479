#include "amg/defaults.hpp"

namespace cairn {
namespace {

Precision choose_precision(const Character& matrix) {
  // Float has 38 decades either way, of which vectors and coarse levels need some.
  const bool in_range = matrix.largest_diagonal < 1e18 * matrix.smallest_diagonal;
  // Rows are applied as differences, which cancel where the diagonal is small beside the rest.
  if (!in_range || matrix.imbalance > 1e3) return Precision::full;
  return matrix.agreeing_share < 0.35 && matrix.imbalance < 16 ? Precision::mixed : Precision::single;
}

}  // namespace

Options with_defaults(Options options, const Character& matrix) {
  if (options.krylov == KrylovMethod::automatic) options.krylov = matrix.symmetric ? KrylovMethod::cg : KrylovMethod::gmres;
  if (options.precision == Precision::automatic) options.precision = choose_precision(matrix);
  options.strength_threshold = options.strength_threshold.value_or(0.25);
  options.aggressive_levels = options.aggressive_levels.value_or(0);
  return options;
}

}  // namespace cairn
