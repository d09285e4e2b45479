// Reports for people: their sentences and tables, and printing them to standard output.
#pragma once

#include <string>

#include "cli/reports/report.hpp"
#include "cli/reports/table.hpp"

namespace cli {

// Such as "cuda, NVIDIA H100, 2 ranks".
std::string describe_machine(const std::string& backend, const std::string& device, int ranks);
std::string describe_system(const Report& report);
std::string describe_complexity(const Report& report);
std::string describe_traffic(const Report& report);
std::string describe_outcome(const Report& report);
std::string describe_times(const Report& report);

// The first row of each is its head.
std::vector<Cells> level_table(const Report& report);
// A row for each phase and a column for each level.
std::vector<Cells> phase_table(const Report& report);

void print_report(const Report& report);
void print_levels(const Report& report);
// Prints nothing unless the timers were on.
void print_phases(const Report& report);

}  // namespace cli
