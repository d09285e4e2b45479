// Reports for people, on standard output.
#pragma once

#include <string>

#include "cli/report.hpp"

namespace cli {

// Such as "cuda, NVIDIA H100, 2 ranks".
std::string describe_machine(const std::string& backend, const std::string& device, int ranks);

void print_report(const Report& report);
void print_levels(const Report& report);
// A row for each phase and a column for each level, if the timers were on.
void print_phases(const Report& report);

}  // namespace cli
