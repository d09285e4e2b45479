// All that the command has to say about one system solved with one list of settings.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/library.hpp"

namespace cli {

struct Level {
  std::int64_t rows, nonzeros, interpolation_nonzeros, bytes;
  double smoother_weight;
  bool aggressive;
  std::int64_t active_ranks, neighbours, messages, message_bytes;
};

struct Phase {
  static constexpr int no_level = -1;

  std::string name;
  int level;
  double milliseconds, bytes;
};

inline double gb_per_s(double bytes, double milliseconds) { return bytes / milliseconds / 1e6; }

struct OptionValue {
  enum class Source { by_default, given, chosen };

  std::string name, value;
  Source source;
};

struct Step {
  int iteration;
  double residual;  // as the Krylov method estimates it
};

// Times, the peak and the traffic are the largest of any rank, and the bytes of levels their sum. Phases are this
// rank's.
struct Report {
  double total_ms() const { return setup_ms + solve_ms; }
  const std::string& option(const std::string& name) const {
    return std::find_if(options.begin(), options.end(), [&](const auto& known) { return known.name == name; })->value;
  }

  std::string problem;
  std::optional<std::string> variant;
  std::optional<Failure> failure;

  std::int64_t rows = 0, nonzeros = 0;
  std::string backend, device;
  int ranks = 1;

  int iterations = 0, fallbacks = 0;
  double residual = 0, setup_ms = 0, solve_ms = 0;
  std::int64_t peak_bytes = 0, reserved_bytes = 0;
  double grid_complexity = 0, operator_complexity = 0;
  std::vector<Level> levels;
  std::int64_t messages = 0, message_bytes = 0;  // of one visit to each level
  std::vector<OptionValue> options;

  std::optional<double> cold_ms, refresh_ms, checked_residual, copy_gb_per_s;
  std::vector<Phase> phases;
  std::vector<Step> history;  // of a run that was followed
};

}  // namespace cli
