#include "amg/defaults.hpp"

#include <cmath>

namespace cairn {
namespace {

// Below this, a GPU's time goes to launches rather than to rows, and the sturdier methods cost nothing more.
bool is_large(const Character& matrix) { return matrix.rows > 200000; }

// Coefficients that jump by more need every strong connection told from a weak one, and short interpolation.
bool is_even(const Character& matrix) { return matrix.largest_diagonal < 1e3 * matrix.smallest_diagonal; }

Precision choose_precision(const Character& matrix) {
  // Float has 38 decades either way, of which vectors and coarse levels need some.
  const bool in_range = matrix.largest_diagonal < 1e18 * matrix.smallest_diagonal;
  // Rows are applied as differences, which cancel where the diagonal is small beside the rest.
  if (!in_range || matrix.imbalance > 1e3) return Precision::full;
  // Rounding is harmless to a sum of edge energies only while few of them are negative.
  return matrix.agreeing_share < 0.35 && matrix.imbalance < 16 ? Precision::mixed : Precision::single;
}

template <class Choice>
void choose(Choice& option, Choice choice) {
  if (option == Choice::automatic) option = choice;
}

}  // namespace

Options with_defaults(Options options, const Character& matrix) {
  const bool system = options.unknowns_per_node > 1;
  choose(options.krylov, matrix.symmetric ? KrylovMethod::cg : KrylovMethod::gmres);
  choose(options.smoother, Smoother::l1_jacobi);
  choose(options.components,
         system && matrix.symmetric && is_large(matrix) ? Components::separate : Components::coupled);
  choose(options.aggressive_interpolation,
         matrix.symmetric ? AggressiveInterpolation::two_stage : AggressiveInterpolation::multipass);
  Precision precision = choose_precision(matrix);
  // Differences between unlike components are not small, so their couplings need all of a float.
  if (system && precision != Precision::full) {
    precision = options.components == Components::coupled ? Precision::single : Precision::mixed;
  }
  choose(options.precision, precision);

  if (!options.strength_threshold)
    options.strength_threshold = matrix.symmetric && is_even(matrix) && !system ? 0.15 : 0.25;
  if (!options.aggressive_levels && !(is_large(matrix) && is_even(matrix))) options.aggressive_levels = 0;
  return options;
}

Options with_late_defaults(Options options, const Character& matrix, bool aggressive, double coarse_share_of_nonzeros) {
  if (!options.aggressive_levels) options.aggressive_levels = aggressive ? 1 : 0;
  if (options.sweeps && !options.coarse_sweeps) options.coarse_sweeps = options.sweeps;
  // Chebyshev's one sweep has several steps already, and in a system the coupling limits convergence, not the smoother.
  const bool more_may_pay = options.smoother != Smoother::chebyshev && options.unknowns_per_node == 1;
  if (!options.sweeps) options.sweeps = more_may_pay && aggressive ? 2 : 1;
  if (!options.coarse_sweeps) {
    options.coarse_sweeps =
        more_may_pay && (aggressive || (is_large(matrix) && coarse_share_of_nonzeros < 0.5)) ? 2 : 1;
  }
  return options;
}

bool alike(const Character& one, const Character& other) {
  return one.symmetric == other.symmetric &&
         std::abs(std::log10(one.largest_diagonal) - std::log10(other.largest_diagonal)) < 6 &&
         (choose_precision(one) == Precision::full || choose_precision(other) != Precision::full);
}

}  // namespace cairn
