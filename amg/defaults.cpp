#include "amg/defaults.hpp"

#include <cmath>

#include "amg/setup/components.hpp"
#include "amg/setup/near_null_space.hpp"
#include "amg/solve/schedule.hpp"

namespace cairn {
namespace {

bool is_large(const Character& matrix) { return matrix.rows > most_rows_of_small_matrix; }

// Coefficients that jump by more need every strong connection told from a weak one, and short interpolation.
bool is_even(const Character& matrix) { return matrix.largest_diagonal < 1e3 * matrix.smallest_diagonal; }

// As in a stiffness matrix, whose smooth vectors are not constant, and whose energy is no sum over edges.
bool has_many_agreeing_entries(const Character& matrix) { return matrix.agreeing_share > 0.25; }

bool has_small_diagonals(const Character& matrix) { return matrix.imbalance >= 16; }

// Its unknowns have unlike units too, as those of beams and shells do. Coarse levels help little, so the smoother must
// do the work, and in a way that no scaling changes.
bool is_structural(const Character& matrix) { return has_many_agreeing_entries(matrix) && has_small_diagonals(matrix); }

constexpr int sturdy_sweeps = 4;

Precision choose_precision(const Character& matrix) {
  // Float has 38 decades either way, of which vectors and coarse levels need some.
  const bool in_range = matrix.largest_diagonal < 1e18 * matrix.smallest_diagonal;
  // Rows are applied as differences, which cancel where the diagonal is small beside the rest.
  if (!in_range || matrix.imbalance > 1e3 || is_structural(matrix)) return Precision::full;
  return has_many_agreeing_entries(matrix) || has_small_diagonals(matrix) ? Precision::single : Precision::mixed;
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

double choose_threshold(const Character& matrix, bool scalar_points) {
  if (!scalar_points || !matrix.symmetric) return 0.25;
  // It may be a system of which nothing was said, whose unlike unknowns only a high bar keeps apart.
  if (has_many_agreeing_entries(matrix)) return 0.5;
  return is_even(matrix) ? 0.15 : 0.25;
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
  if (!options.strength_threshold) options.strength_threshold = choose_threshold(matrix, has_points && !system);
  if (!options.aggressive_levels && !(is_large(matrix) && is_even(matrix) && has_points && !air)) {
    options.aggressive_levels = 0;
  }
}

void choose_smoother(Options& options, const Character& matrix) {
  const bool air = options.restriction == Restriction::air;
  const bool aggregates = options.coarsening == CoarseningMethod::aggregation;
  choose(options.smoother, air || aggregates || is_structural(matrix) ? Smoother::jacobi : Smoother::l1_jacobi);
  choose(options.sweep_order, air ? SweepOrder::ffc : SweepOrder::all);
}

}  // namespace

bool needs_leaks(const Options& options, const Character& matrix) {
  if (options.restriction != Restriction::automatic && options.zero_sums != ZeroSums::automatic) return false;
  // The series of approximate ideal restriction diverges where the diagonal is small.
  return !matrix.symmetric && !has_small_diagonals(matrix) &&
         (matrix.deficit > 0.01 || matrix.mixed_signs || !is_even(matrix));
}

Options with_defaults(Options options, const Character& matrix, const Hints& hints) {
  choose_transfers(options, matrix, hints);
  choose_smoother(options, matrix);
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
  // Each iteration that GMRES is spared shortens its basis, which costs a small matrix more launches than a sweep.
  const bool spares_gmres = !matrix.symmetric && !is_large(matrix) && options.restriction != Restriction::air;
  const bool takes_polynomial = matrix.symmetric && is_structural(matrix) && options.smoother != Smoother::chebyshev;
  if (!options.sweeps && takes_polynomial) options.sweeps = sturdy_sweeps;
  if (!options.sweeps) options.sweeps = aggregates || (more_may_pay && (aggressive || spares_gmres)) ? 2 : 1;
  if (!options.coarse_sweeps) {
    options.coarse_sweeps =
        aggregates || (more_may_pay && (aggressive || (is_large(matrix) && coarse_share_of_nonzeros < 0.5))) ? 2 : 1;
  }
  return options;
}

std::optional<Options> sturdier_options(const Options& given, const Options& used) {
  Options next = used;
  if (given.precision == Precision::automatic && used.precision != Precision::full) {
    next.precision = Precision::full;
    return next;
  }
  if (given.smoother != Smoother::automatic || given.sweeps) return {};
  // ILU may be indefinite, which CG does not bear.
  if (is_cg(used.krylov)) {
    next.sweeps = sturdy_sweeps;
  } else {
    next.smoother = Smoother::ilu;
  }
  if (!given.aggressive_levels) next.aggressive_levels = 0;
  return next.sweeps != used.sweeps || next.smoother != used.smoother ? std::optional(next) : std::nullopt;
}

bool alike(const Character& one, const Character& other) {
  return one.symmetric == other.symmetric &&
         std::abs(std::log10(one.largest_diagonal) - std::log10(other.largest_diagonal)) < 6 &&
         (choose_precision(one) == Precision::full || choose_precision(other) != Precision::full);
}

}  // namespace cairn
