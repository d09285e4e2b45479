// The settings of a takeover, as `cairn run --set` and the variable CAIRN_OPTIONS give them. The command checks them
// with this file too, before it starts the program.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace cairn::takeover {

constexpr const char* settings_variable = "CAIRN_OPTIONS";

struct Settings {
  std::string backend = "auto";
  bool follows_hypre = false;
  std::string petsc_types;                                   // those that are to mean Cairn, with commas between
  std::vector<std::pair<std::string, std::string>> options;  // the solver's
};

// `text` is words NAME=VALUE with spaces between. Throws std::invalid_argument if one is wrong.
Settings read_settings(const std::string& text);

}  // namespace cairn::takeover
