// The options that shape the levels of a hierarchy.
#pragma once

#include <optional>

#include "utilities/options/kernels.hpp"

namespace cairn {

enum class Interpolation { extended_i, direct };
enum class AggressiveInterpolation { automatic, two_stage, multipass };
enum class Components { automatic, coupled, separate };

struct SetupOptions {
  int unknowns_per_node = 1;
  Components components = Components::automatic;
  std::optional<double> strength_threshold;
  double max_row_sum = 0.9;
  Interpolation interpolation = Interpolation::extended_i;
  std::optional<int> aggressive_levels;
  AggressiveInterpolation aggressive_interpolation = AggressiveInterpolation::automatic;
  double truncation_factor = 0;
  int max_interpolation_entries = 4;
  TruncationPath truncation_path = TruncationPath::automatic;
  int max_coarse_rows = 128;
  int max_levels = 25;
};

}  // namespace cairn
