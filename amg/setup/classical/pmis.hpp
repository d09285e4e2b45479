#pragma once

#include "amg/setup/classical/strength.hpp"

namespace cairn {

// What becomes of a point that depends on no other: the smoother deals with it, or it is kept.
enum class Isolated { fine, coarse };

// Collective. Returns 1 for each coarse point and 0 for each fine one, ghosts included, and then one more 0.
// It uses up the strength's `dependants`.
Array<Index> pmis(Context& context, const Grid& grid, const Strength& strength, Isolated isolated = Isolated::fine);

// The same, with the coarse points grown in fronts. It takes several times the rounds.
Array<Index> hmis(Context& context, const Grid& grid, const Strength& strength, Isolated isolated = Isolated::fine);

}  // namespace cairn
