#include "amg/defaults/defaults.hpp"

#include <cmath>

#include "amg/setup/aggregation/near_null_space.hpp"
#include "amg/setup/components.hpp"
#include "amg/solve/smoothers/schedule.hpp"

namespace cairn {
namespace {

// A leaner hierarchy would save such a matrix next to nothing.
bool is_tiny(const MatrixProperties& matrix) { return matrix.rows <= 20000; }

// As a wind makes a scheme that is not upwind.
bool is_oscillating(const MatrixProperties& matrix) { return !matrix.symmetric && matrix.positive_share > 0.17; }

bool has_small_diagonals(const MatrixProperties& matrix) { return matrix.small_diagonal_share > 0.001; }

// Its unknowns have unlike units too, as those of beams and shells do. Coarse levels help little, so the smoother must
// do the work, and in a way that no scaling changes.
bool is_structural(const MatrixProperties& matrix) {
  return has_many_positive_couplings(matrix) && has_small_diagonals(matrix);
}

// Hubs of all sizes put any two points within a few steps, so errors spread without coarse levels, which would be
// dense.
bool is_small_world(const MatrixProperties& matrix) {
  return matrix.hubs >= 16 && matrix.hubs_share_of_entries > 0.1 && matrix.positive_share < 0.1;
}

// Such a body cannot bend, so it needs no rotations on its coarse levels.
bool is_bulky(const MatrixProperties& matrix) { return matrix.compactness.with_interfaces > 0.7; }

// Each level loses some of such a body's bending.
bool is_thin(const MatrixProperties& matrix) {
  return matrix.compactness.of_shape > 0 && matrix.compactness.of_shape < 0.55;
}

Precision choose_precision(const MatrixProperties& matrix) {
  // Float has 38 decades either way, of which vectors and coarse levels need some.
  const bool in_range = matrix.largest_diagonal < 1e18 * matrix.smallest_diagonal && matrix.span_of_row_weights < 1e12;
  // Rows are applied as differences, which cancel where the diagonal is small beside the rest.
  if (!in_range || matrix.imbalance > 1e3 || is_structural(matrix)) return Precision::full;
  // Positive couplings cancel others, which 16 bits may not bear. A large matrix tries, and a slow solve goes back.
  const bool cancels = has_many_positive_couplings(matrix) && !(is_large(matrix) && matrix.symmetric);
  return cancels || has_small_diagonals(matrix) ? Precision::single : Precision::mixed;
}

template <class Choice>
void choose(Choice& option, Choice choice) {
  if (option == Choice::automatic) option = choice;
}

// Whether one kind of sum is far from zero, and the other is not.
bool stands_out(double defect, double other_defect) { return defect > 0.05 && defect > 4 * other_defect; }

bool is_system(const Options& options, const Hints& hints) {
  return component_count(hints, options.unknowns_per_node) > 1;
}

// What is known of nodes, components or vectors would have to follow the rows.
bool can_be_renumbered(const Options& options, const MatrixProperties& matrix, const Hints& hints) {
  return !is_system(options, hints) && matrix.node_size <= 1 && hints.near_null_space.columns == 0 &&
         hints.coordinates.columns == 0 && hints.component_count == 0;
}

void choose_strength(Options& options, const MatrixProperties& matrix, bool scalar_points) {
  const bool plain = scalar_points && matrix.symmetric && is_even(matrix) && !has_many_positive_couplings(matrix);
  const double threshold = options.strength_threshold.value_or(plain ? 0.15 : 0.25);
  // The positive entries of a plain M-matrix's coarse levels hide nothing.
  const bool raises = scalar_points && !options.strength_threshold && !(plain && matrix.positive_share == 0);
  if (!options.positive_row_threshold) options.positive_row_threshold = raises ? 0.7 : threshold;
  options.strength_threshold = threshold;
}

void choose_truncation(Options& options, const MatrixProperties& matrix, bool scalar_points) {
  const bool bears_factor = scalar_points && !is_tiny(matrix) && matrix.symmetric && !may_be_stretched(matrix);
  if (!options.truncation_factor)
    options.truncation_factor = bears_factor && !options.max_interpolation_entries ? 0.15 : 0;
  // High thresholds leave many coarse points, and so full coarse rows.
  const int entries = is_oscillating(matrix) ? 2 : (has_many_positive_couplings(matrix) ? 3 : 4);
  if (!options.max_interpolation_entries)
    options.max_interpolation_entries = scalar_points && is_large(matrix) ? entries : 4;
}

bool may_aggregate(const Options& options, const Hints& hints) {
  return has_near_null_space(hints, options.unknowns_per_node) && options.restriction != Restriction::air &&
         options.components != Components::separate && options.interpolation == Interpolation::automatic &&
         !options.aggressive_levels;
}

// A GPU inverts 512 rows in less time than it would spend on the launches of one more level. Beside a smaller matrix,
// their inverse would take much of the memory.
int most_coarse_rows(const MatrixProperties& matrix) {
  if (matrix.on_gpus && !is_tiny(matrix)) return 512;
  return is_thin(matrix) ? 400 : 128;
}

void choose_depth(Options& options, const MatrixProperties& matrix) {
  choose(options.cycle, is_thin(matrix) ? CycleShape::w : CycleShape::v);
  if (!options.max_coarse_rows) options.max_coarse_rows = most_coarse_rows(matrix);
  if (options.max_levels || !is_small_world(matrix) || matrix.rows <= *options.max_coarse_rows) return;
  options.max_levels = 1;
  if (options.coarse_solver == CoarseSolver::dense) options.coarse_solver = CoarseSolver::diagonal;
}

void choose_transfers(Options& options, const MatrixProperties& matrix, const Hints& hints) {
  const bool aggregates = may_aggregate(options, hints) && !is_bulky(matrix);
  choose(options.coarsening, aggregates ? CoarseningMethod::aggregation : CoarseningMethod::pmis);
  const bool has_points = options.coarsening != CoarseningMethod::aggregation;
  const auto [of_rows, of_columns] = matrix.sum_defects;
  choose(options.zero_sums, stands_out(of_rows, of_columns) ? ZeroSums::columns : ZeroSums::rows);
  const bool one_sum_vanishes = stands_out(of_rows, of_columns) || stands_out(of_columns, of_rows);
  choose(options.restriction, has_points && one_sum_vanishes ? Restriction::air : Restriction::transpose);
  const bool air = options.restriction == Restriction::air;
  choose(options.interpolation, air ? Interpolation::one_point : Interpolation::extended_i);
  choose(options.aggressive_interpolation,
         matrix.symmetric ? AggressiveInterpolation::two_stage : AggressiveInterpolation::multipass);

  const bool system = is_system(options, hints);
  choose(options.components,
         system && has_points && matrix.symmetric && is_large(matrix) ? Components::separate : Components::coupled);
  choose_strength(options, matrix, has_points && !system);
  choose_truncation(options, matrix, has_points && !system);
  const bool bears_long_interpolation = !system && !is_oscillating(matrix) && !may_be_stretched(matrix);
  if (!options.aggressive_levels && (is_tiny(matrix) || !bears_long_interpolation || !has_points || air)) {
    options.aggressive_levels = 0;
  }
}

void choose_smoother(Options& options, const MatrixProperties& matrix) {
  const bool air = options.restriction == Restriction::air;
  const bool aggregates = options.coarsening == CoarseningMethod::aggregation;
  choose(options.smoother, air || aggregates || is_structural(matrix) ? Smoother::jacobi : Smoother::l1_jacobi);
  choose(options.sweep_order, air ? SweepOrder::ffc : SweepOrder::all);
}

}  // namespace

bool is_large(const MatrixProperties& matrix) { return matrix.rows > most_rows_of_small_matrix; }

bool is_even(const MatrixProperties& matrix) { return matrix.spread < 1.5; }

bool has_many_positive_couplings(const MatrixProperties& matrix) { return matrix.positive_share > 0.25; }

bool may_be_stretched(const MatrixProperties& matrix) {
  return !is_even(matrix) && has_many_positive_couplings(matrix);
}

bool bears_rounded_iteration(const MatrixProperties& matrix) {
  return matrix.is_callers_and_symmetric() && !has_many_positive_couplings(matrix);
}

bool may_scale_rows(const Options& options, const MatrixProperties& matrix) {
  if (options.row_scaling != RowScaling::automatic) return options.row_scaling == RowScaling::on;
  return !matrix.symmetric;
}

bool needs_compactness(const Options& options, const MatrixProperties& matrix, const Hints& hints) {
  return options.coarsening == CoarseningMethod::automatic && may_aggregate(options, hints) && is_large(matrix) &&
         matrix.symmetric && hints.coordinates.columns == options.unknowns_per_node &&
         hints.near_null_space.columns == 0;
}

bool needs_node_size(const Options& options, const MatrixProperties& matrix, const Hints& hints) {
  return options.components == Components::automatic && !is_system(options, hints) && hints.component_count == 0 &&
         hints.coordinates.columns == 0 && matrix.positive_share > 0.2;
}

// A small x stays in the nearest cache, no order helps a hub, and any smoother but Jacobi may need the order.
bool needs_scatter(const Options& options, const MatrixProperties& matrix, const Hints& hints) {
  const bool any_order = options.smoother == Smoother::automatic || options.smoother == Smoother::l1_jacobi ||
                         options.smoother == Smoother::jacobi;
  return options.renumbering == Renumbering::automatic && can_be_renumbered(options, matrix, hints) &&
         is_large(matrix) && matrix.hubs == 0 && any_order;
}

bool needs_sum_defects(const Options& options, const MatrixProperties& matrix) {
  if (options.restriction != Restriction::automatic && options.zero_sums != ZeroSums::automatic) return false;
  // The series of approximate ideal restriction diverges where the diagonal is small.
  return !matrix.symmetric && !has_small_diagonals(matrix) &&
         (matrix.deficit > 0.01 || matrix.mixed_signs || !is_even(matrix));
}

Options with_defaults(Options options, const MatrixProperties& matrix, const Hints& hints) {
  if (matrix.node_size > 1) options.unknowns_per_node = matrix.node_size;
  choose(options.row_scaling, matrix.rows_scaled ? RowScaling::on : RowScaling::off);
  if (!can_be_renumbered(options, matrix, hints)) options.renumbering = Renumbering::off;
  choose(options.renumbering, matrix.scatter > 0.7 ? Renumbering::on : Renumbering::off);
  choose_depth(options, matrix);
  choose_transfers(options, matrix, hints);
  choose_smoother(options, matrix);
  const bool symmetric =
      matrix.is_callers_and_symmetric() && options.restriction != Restriction::air && makes_symmetric_cycle(options);
  choose(options.krylov, symmetric ? KrylovMethod::cg : KrylovMethod::gmres);
  Precision precision = choose_precision(matrix);
  // Differences between unlike components are not small, so their couplings need all of a float.
  if (is_system(options, hints) && precision != Precision::full) {
    precision = options.components == Components::coupled ? Precision::single : Precision::mixed;
  }
  choose(options.precision, precision);
  return options;
}

Options with_late_defaults(Options options, const MatrixProperties& matrix, const Hints& hints, bool aggressive,
                           double coarse_share_of_nonzeros) {
  if (!options.aggressive_levels) options.aggressive_levels = aggressive ? 1 : 0;
  if (options.sweeps && !options.coarse_sweeps) options.coarse_sweeps = options.sweeps;
  const bool is_polynomial = method_of(options.smoother).has(SmootherMethod::is_polynomial);
  // Chebyshev's one sweep has several steps already, and in a system the coupling limits convergence, not the smoother.
  const bool more_may_pay = !is_polynomial && !is_system(options, hints);
  const bool aggregates = options.coarsening == CoarseningMethod::aggregation;
  // Each iteration that GMRES is spared shortens its basis, which costs a small matrix more launches than a sweep.
  // An oscillating scheme takes so many that the same holds at any size.
  const bool spares_gmres =
      !matrix.symmetric && (!is_large(matrix) || is_oscillating(matrix)) && options.restriction != Restriction::air;
  const bool takes_polynomial = matrix.symmetric && is_structural(matrix) && !is_polynomial;
  if (!options.sweeps && takes_polynomial) options.sweeps = sturdy_sweeps;
  if (!options.sweeps) options.sweeps = aggregates || (more_may_pay && (aggressive || spares_gmres)) ? 2 : 1;
  if (!options.coarse_sweeps) {
    const bool is_cheap = coarse_share_of_nonzeros < 0.5 && !may_be_stretched(matrix);
    const bool pays = aggressive || (is_large(matrix) && (is_cheap || spares_gmres));
    options.coarse_sweeps = aggregates || (more_may_pay && pays) ? 2 : 1;
  }
  return options;
}

bool fills_in(const Options& options, double share_of_nonzeros, Count finest_nonzeros) {
  constexpr Count harmless_nonzeros = 100000;
  return !options.max_levels && share_of_nonzeros > 2.5 &&
         share_of_nonzeros * static_cast<double>(finest_nonzeros) > harmless_nonzeros;
}

bool alike(const MatrixProperties& one, const MatrixProperties& other) {
  return one.symmetric == other.symmetric && one.has_constraints == other.has_constraints &&
         one.rows_scaled == other.rows_scaled &&
         std::abs(std::log10(one.largest_diagonal) - std::log10(other.largest_diagonal)) < 6 &&
         (choose_precision(one) == Precision::full || choose_precision(other) != Precision::full);
}

}  // namespace cairn
