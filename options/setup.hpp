// The options that shape the levels of a hierarchy.
#pragma once

#include <optional>

#include "options/kernels.hpp"

namespace cairn {

enum class CoarseningMethod { automatic, pmis, hmis, aggregation };
enum class Interpolation { automatic, extended_i, extended, classical, direct, one_point };
enum class Restriction { automatic, transpose, air };
enum class ZeroSums { automatic, rows, columns };
enum class AggressiveInterpolation { automatic, two_stage, multipass };
enum class Components { automatic, coupled, separate };
enum class RowScaling { automatic, off, on };
enum class Renumbering { automatic, off, on };

struct SetupOptions {
  int unknowns_per_node = 1;
  Components components = Components::automatic;
  RowScaling row_scaling = RowScaling::automatic;
  Renumbering renumbering = Renumbering::automatic;
  CoarseningMethod coarsening = CoarseningMethod::automatic;
  std::optional<double> strength_threshold;
  std::optional<double> positive_row_threshold;
  double max_row_sum = 0.9;
  Interpolation interpolation = Interpolation::automatic;
  Restriction restriction = Restriction::automatic;
  int air_distance = 2;
  double air_lumping = 0.01;
  ZeroSums zero_sums = ZeroSums::automatic;
  std::optional<int> aggressive_levels;
  AggressiveInterpolation aggressive_interpolation = AggressiveInterpolation::automatic;
  std::optional<double> truncation_factor;
  std::optional<int> max_interpolation_entries;
  TruncationPath truncation_path = TruncationPath::automatic;
  std::optional<int> max_coarse_rows;
  std::optional<int> max_levels;
  std::optional<int> gather_rows;
};

}  // namespace cairn
