// Every setting, typed. The table in options.cpp gives each its name, range and help; the defaults stand here.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cairn {

enum class KrylovMethod { automatic, cg, gmres };
enum class Interpolation { extended_i, direct };
enum class AggressiveInterpolation { automatic, two_stage, multipass };
enum class Components { automatic, coupled, separate };
enum class TruncationPath { automatic, warp, thread, general };
enum class Smoother { l1_jacobi, jacobi, chebyshev };
enum class Precision { automatic, mixed, single, full };
enum class Provider { cairn, vendor };
enum class Refresh { automatic, finest, galerkin, setup };

// An empty optional is "auto": setup chooses from the matrix.
struct Options {
  KrylovMethod krylov = KrylovMethod::automatic;
  double tolerance = 1e-8;
  int max_iterations = 500;
  int restart = 30;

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

  Smoother smoother = Smoother::l1_jacobi;
  std::optional<double> smoother_weight;
  std::optional<int> sweeps;
  std::optional<int> coarse_sweeps;
  int chebyshev_degree = 2;
  int eigenvalue_steps = 10;

  Precision precision = Precision::automatic;
  Provider provider = Provider::cairn;
  Refresh refresh = Refresh::automatic;
  bool timers = false;

  // Throws, and changes nothing, if the name is unknown or the value out of range.
  void set(std::string_view name, std::string_view value);
  std::string get(std::string_view name) const;
};

struct OptionDescription {
  std::string name, type, range, default_value, help;
};

const std::vector<OptionDescription>& describe_options();

}  // namespace cairn
