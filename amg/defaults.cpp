#include "amg/defaults.hpp"

#include <cmath>

#include "amg/setup/components.hpp"
#include "amg/setup/near_null_space.hpp"
#include "amg/solve/schedule.hpp"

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

// Whether one kind of sum is far from zero, and the other is not.
bool stands_out(double leak, double other_leak) { return leak > 0.05 && leak > 4 * other_leak; }

bool is_system(const Options& options, const Hints& hints) {
  return component_count(hints, options.unknowns_per_node) > 1;
}

void choose_transfers(Options& options, const Character& matrix, const Hints& hints) {
  const bool aggregates = has_near_null_space(hints, options.unknowns_per_node) &&
                          options.restriction != Restriction::air && options.components != Components::separate &&
                          options.interpolation == Interpolation::automatic && !options.aggressive_levels;
  choose(options.coarsening, aggregates ? CoarseningMethod::aggregation : CoarseningMethod::pmis);
  const bool has_points = options.coarsening != CoarseningMethod::aggregation;
  const auto [of_rows, of_columns] = matrix.leaks;
  choose(options.zero_sums, stands_out(of_rows, of_columns) ? ZeroSums::columns : ZeroSums::rows);
  const bool lopsided = stands_out(of_rows, of_columns) || stands_out(of_columns, of_rows);
  choose(options.restriction, has_points && lopsided ? Restriction::air : Restriction::transpose);
  const bool air = options.restriction == Restriction::air;
  choose(options.interpolation, air ? Interpolation::one_point : Interpolation::extended_i);
  choose(options.aggressive_interpolation,
         matrix.symmetric ? AggressiveInterpolation::two_stage : AggressiveInterpolation::multipass);

  const bool system = is_system(options, hints);
  choose(options.components,
         system && has_points && matrix.symmetric && is_large(matrix) ? Components::separate : Components::coupled);
  if (!options.strength_threshold) {
    options.strength_threshold = matrix.symmetric && is_even(matrix) && !system && has_points ? 0.15 : 0.25;
  }
  if (!options.aggressive_levels && !(is_large(matrix) && is_even(matrix) && has_points && !air)) {
    options.aggressive_levels = 0;
  }
}

void choose_smoother(Options& options) {
  const bool air = options.restriction == Restriction::air;
  choose(options.smoother,
         air || options.coarsening == CoarseningMethod::aggregation ? Smoother::jacobi : Smoother::l1_jacobi);
  choose(options.sweep_order, air ? SweepOrder::ffc : SweepOrder::all);
}

}  // namespace

bool needs_leaks(const Options& options, const Character& matrix) {
  if (options.restriction != Restriction::automatic && options.zero_sums != ZeroSums::automatic) return false;
  // The series of approximate ideal restriction diverges where the diagonal is small.
  return !matrix.symmetric && matrix.imbalance < 16 &&
         (matrix.deficit > 0.01 || matrix.mixed_signs || !is_even(matrix));
}

Options with_defaults(Options options, const Character& matrix, const Hints& hints) {
  choose_transfers(options, matrix, hints);
  choose_smoother(options);
  const bool symmetric = matrix.symmetric && options.restriction != Restriction::air && makes_symmetric_cycle(options);
  choose(options.krylov, symmetric ? KrylovMethod::cg : KrylovMethod::gmres);
  Precision precision = choose_precision(matrix);
  // Differences between unlike components are not small, so their couplings need all of a float.
  if (is_system(options, hints) && precision != Precision::full) {
    precision = options.components == Components::coupled ? Precision::single : Precision::mixed;
  }
  choose(options.precision, precision);
  return options;
}

Options with_late_defaults(Options options, const Character& matrix, const Hints& hints, bool aggressive,
                           double coarse_share_of_nonzeros) {
  if (!options.aggressive_levels) options.aggressive_levels = aggressive ? 1 : 0;
  if (options.sweeps && !options.coarse_sweeps) options.coarse_sweeps = options.sweeps;
  // Chebyshev's one sweep has several steps already, and in a system the coupling limits convergence, not the smoother.
  const bool more_may_pay = options.smoother != Smoother::chebyshev && !is_system(options, hints);
  const bool aggregates = options.coarsening == CoarseningMethod::aggregation;
  if (!options.sweeps) options.sweeps = aggregates || (more_may_pay && aggressive) ? 2 : 1;
  if (!options.coarse_sweeps) {
    options.coarse_sweeps =
        aggregates || (more_may_pay && (aggressive || (is_large(matrix) && coarse_share_of_nonzeros < 0.5))) ? 2 : 1;
  }
  return options;
}

std::optional<Options> sturdier_options(const Options& given, const Options& used) {
  Options next = used;
  if (given.precision != Precision::automatic || used.precision == Precision::full) return {};
  next.precision = Precision::full;
  return next;
}

bool alike(const Character& one, const Character& other) {
  return one.symmetric == other.symmetric &&
         std::abs(std::log10(one.largest_diagonal) - std::log10(other.largest_diagonal)) < 6 &&
         (choose_precision(one) == Precision::full || choose_precision(other) != Precision::full);
}

}  // namespace cairn
