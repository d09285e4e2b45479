// From one level's matrix to its interpolation: strength, splitting, P.
#pragma once

#include <optional>

#include "amg/setup/classical/interpolation.hpp"

namespace cairn {

struct CoarseningSettings {
  StrengthRule strength;
  Interpolation interpolation = Interpolation::extended_i;
  Truncation truncation;
  bool symmetric = false;
  std::optional<bool> aggressive = false;  // if empty, the first splitting decides
  AggressiveInterpolation aggressive_interpolation = AggressiveInterpolation::two_stage;
  CoarseningMethod method = CoarseningMethod::pmis;
  EntryForm form = EntryForm::plain;  // that P and the steps towards it may have
};

struct Coarsening {
  JoinedCsr p;
  Array<Index> coarse_rows;  // each owned coarse point's row on the fine grid
  bool aggressive = false;
};

// Collective. `level` is for the timers.
Coarsening coarsen(Context& context, const Grid& grid, const CoarseningSettings& settings, int level);

}  // namespace cairn
