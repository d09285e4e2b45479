// The subcommands, which docs/command.md describes. Each is collective, and prints to standard output. A failure that
// leaves nothing to report is thrown.
#pragma once

#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "cli/system.hpp"

namespace cli {

struct CommonArguments {
  std::string backend = "auto";
  std::vector<std::string> settings;
  bool json = false;
};

struct SolveArguments {
  std::string input;
  SystemFiles files;
  std::optional<std::string> output, report;
  std::optional<int> repeat;
};

struct BenchArguments {
  std::vector<std::string> problems, variants;
  SystemFiles files;
  int repeat = 3;
  bool phases = false, refresh = false;
};

cairn_status solve(const Ranks& ranks, const CommonArguments& common, const SolveArguments& arguments);
// Goes on after a problem that fails, and returns the status of the first.
cairn_status bench(const Ranks& ranks, const CommonArguments& common, const BenchArguments& arguments);
void list_options(bool markdown);
void info(const Ranks& ranks, const std::string& backend);
// Goes on after a trial that fails, and returns the status of the first.
cairn_status check_machine(const Ranks& ranks, const std::string& backend);

// To standard error, after all that standard output holds.
inline void complain(const std::string& message) { std::cerr << "cairn: " + message + "\n"; }

}  // namespace cli
