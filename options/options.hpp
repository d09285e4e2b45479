// Every setting, typed. Each group in this folder holds its defaults in a header, and beside it the table of their
// names, ranges and help.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "options/composite.hpp"
#include "options/cycle.hpp"
#include "options/krylov.hpp"
#include "options/setup.hpp"
#include "options/solver.hpp"

namespace cairn {

using OptionValues = std::vector<std::pair<std::string, std::string>>;

// An empty optional is "auto": setup chooses from the matrix.
struct Options : KrylovOptions, SetupOptions, CycleOptions, CompositeOptions, SolverOptions, ContextOptions {
  // A name may start with parts, as "pressure.sweeps" does. Throws, and changes nothing, if the name is unknown or the
  // value out of range.
  void set(std::string_view name, std::string_view value);
  std::string get(std::string_view name) const;

  // What a part is built with: these options of setup and cycle, then the `defaults`, then those under its name.
  Options of_part(std::string_view part, const OptionValues& defaults = {}) const;
  // Files a part's options under its name.
  void set_part(const std::string& part, const Options& options);

  std::map<std::string, std::string, std::less<>> nested;  // by their dotted names
};

struct OptionDescription {
  std::string name, type, range, default_value, help;
};

const std::vector<OptionDescription>& describe_options();
// Whether it is one of the ContextOptions.
bool is_context_option(std::string_view name);

// Gives each option that is "auto" the value that it has in `chosen`.
void fill_in(Options& options, const Options& chosen);

// A change to the options of a preconditioner that has proved slow or has failed.
struct Remedy {
  OptionValues settings;
  // A slow solve tries it if more iterations than this are left. A failed one tries it anyway.
  double worth_iterations;
  bool changes_only_sweeps = false;
};

// Sets those options that are at auto.
Options with_settings(Options options, const OptionValues& settings);

}  // namespace cairn
