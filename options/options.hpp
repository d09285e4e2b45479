// Every setting, typed. Each group under options/ holds its defaults in a header, and beside it the table of their
// names, ranges and help.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "options/cycle.hpp"
#include "options/krylov.hpp"
#include "options/reservoir.hpp"
#include "options/setup.hpp"
#include "options/solver.hpp"

namespace cairn {

// An empty optional is "auto": setup chooses from the matrix.
struct Options : KrylovOptions, SetupOptions, CycleOptions, ReservoirOptions, SolverOptions, ContextOptions {
  // Throws, and changes nothing, if the name is unknown or the value out of range.
  void set(std::string_view name, std::string_view value);
  std::string get(std::string_view name) const;
};

struct OptionDescription {
  std::string name, type, range, default_value, help;
};

const std::vector<OptionDescription>& describe_options();
// Whether it is one of the ContextOptions.
bool is_context_option(std::string_view name);

}  // namespace cairn
