// What to change in a hierarchy that has proved slow or has failed. docs/solve.md has the reasons.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "amg/defaults/properties.hpp"
#include "amg/setup/hints.hpp"
#include "options/options.hpp"

namespace cairn {

using OptionValues = std::vector<std::pair<std::string, std::string>>;

struct Remedy {
  OptionValues settings;
  // A slow solve tries it if more iterations than this are left. A failed one tries it anyway.
  double worth_iterations;
};

// In the order in which to try them. Each changes something of what was `used`, and only what `given` leaves at auto.
std::vector<Remedy> remedies(const Options& given, const Options& used, const MatrixProperties& matrix,
                             const Hints& hints);

// Sets those options that are at auto.
Options with_settings(Options options, const OptionValues& settings);

}  // namespace cairn
