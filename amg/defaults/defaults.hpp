// Chooses what the options leave at "auto" from the properties of the matrix. docs/setup.md has the reasons.
#pragma once

#include "amg/defaults/properties.hpp"
#include "amg/setup/hints.hpp"
#include "options/options.hpp"

namespace cairn {

// Up to this, a GPU's time goes to launches rather than to rows, and the sturdier methods cost nothing more.
constexpr GlobalIndex most_rows_of_small_matrix = 200000;

constexpr int most_levels = 25;
// Enough for a matrix that coarse levels do little for.
constexpr int sturdy_sweeps = 4;

bool is_large(const MatrixProperties& matrix);

// Coefficients that vary more need every strong connection told from a weak one.
bool is_even(const MatrixProperties& matrix);

// As in a stiffness matrix, whose smooth vectors are not constant, and whose energy is no sum over edges.
bool has_many_positive_couplings(const MatrixProperties& matrix);
// Where cells are stretched in places, points lie on chains that the share of coarse points does not show.
bool may_be_stretched(const MatrixProperties& matrix);
// Whether CG may multiply in floats. Couplings that cancel magnify their rounding.
bool bears_rounded_iteration(const MatrixProperties& matrix);

// Whether the choices depend on what the survey leaves out.
bool may_scale_rows(const Options& options, const MatrixProperties& matrix);
bool needs_compactness(const Options& options, const MatrixProperties& matrix, const Hints& hints);
bool needs_node_size(const Options& options, const MatrixProperties& matrix, const Hints& hints);
bool needs_scatter(const Options& options, const MatrixProperties& matrix, const Hints& hints);
bool needs_sum_defects(const Options& options, const MatrixProperties& matrix);

// What can be chosen before the first coarsening. `aggressive_levels` stays at auto where that is to decide.
Options with_defaults(Options options, const MatrixProperties& matrix, const Hints& hints);

// The rest, once the finest level is coarsened. Smoother weights are left out: each level finds its own.
Options with_late_defaults(Options options, const MatrixProperties& matrix, const Hints& hints, bool aggressive,
                           double coarse_share_of_nonzeros);

// Whether a coarse level with this share of the finest level's nonzeros is to be dropped.
bool fills_in(const Options& options, double share_of_nonzeros, Count finest_nonzeros);

// Whether choices that were made for one matrix hold for another.
bool alike(const MatrixProperties& one, const MatrixProperties& other);

}  // namespace cairn
