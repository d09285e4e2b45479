// What to change in a hierarchy that has proved slow or has failed. docs/solve.md has the reasons.
#pragma once

#include <vector>

#include "amg/defaults/properties.hpp"
#include "amg/setup/hints.hpp"
#include "options/options.hpp"

namespace cairn {

// In the order in which to try them. Each changes something of what was `used`, and only what `given` leaves at auto.
std::vector<Remedy> remedies(const Options& given, const Options& used, const MatrixProperties& matrix,
                             const Hints& hints);

// What the matrix shows of why AMG does not suit it.
std::string advice_for_amg(const Options& used, const MatrixProperties& matrix);

}  // namespace cairn
