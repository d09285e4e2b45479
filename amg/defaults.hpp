// Chooses what the options leave at "auto" from the character of the matrix. docs/setup.md has the reasons.
#pragma once

#include <optional>

#include "amg/setup/grid.hpp"
#include "amg/setup/hints.hpp"
#include "utilities/options.hpp"

namespace cairn {

// Up to this, a GPU's time goes to launches rather than to rows, and the sturdier methods cost nothing more.
constexpr GlobalIndex most_rows_of_small_matrix = 200000;

// Whether the choices depend on Character::leaks, which the survey leaves out.
bool needs_leaks(const Options& options, const Character& matrix);

// What can be chosen before the first coarsening. `aggressive_levels` stays at auto where that is to decide.
Options with_defaults(Options options, const Character& matrix, const Hints& hints);

// The rest, once the finest level is coarsened. Smoother weights are left out: each level finds its own.
Options with_late_defaults(Options options, const Character& matrix, const Hints& hints, bool aggressive,
                           double coarse_share_of_nonzeros);

// The options to try after a hierarchy with those `used` has stalled, broken down or converged too slowly, or nothing
// if none are left. Only what `given` leaves at auto changes, and never `krylov`.
std::optional<Options> sturdier_options(const Options& given, const Options& used);

// Whether choices that were made for one matrix hold for another.
bool alike(const Character& one, const Character& other);

}  // namespace cairn
