#include "cli/reports/text.hpp"

#include <algorithm>
#include <iostream>

namespace cli {
namespace {

void print_options(const Report& report, OptionValue::Source source, const char* title) {
  std::string list;
  for (const OptionValue& option : report.options) {
    if (option.source == source) list += " " + option.name + "=" + option.value;
  }
  if (!list.empty()) std::cout << title << list << '\n';
}

// In order of first use.
std::vector<std::string> phase_names(const std::vector<Phase>& phases) {
  std::vector<std::string> names;
  for (const Phase& phase : phases) {
    if (std::find(names.begin(), names.end(), phase.name) == names.end()) names.push_back(phase.name);
  }
  return names;
}

// The time on each level, the total, and the bandwidth on the level that moves most.
Cells phase_row(const Report& report, const std::string& name, int levels) {
  Cells cells(1 + levels);
  cells[0] = name;
  double total = 0, bytes = 0, bandwidth = 0;
  for (const Phase& phase : report.phases) {
    if (phase.name != name) continue;
    total += phase.milliseconds;
    if (phase.level != Phase::no_level) cells[1 + phase.level] = fixed(phase.milliseconds, 2);
    if (phase.bytes > bytes && phase.milliseconds > 0) {
      bytes = phase.bytes;
      bandwidth = gb_per_s(bytes, phase.milliseconds);
    }
  }
  cells.push_back(fixed(total, 2));
  if (bytes > 0) cells.push_back(fixed(bandwidth, 0));
  if (bytes > 0 && report.copy_gb_per_s) cells.push_back(fixed(100 * bandwidth / *report.copy_gb_per_s, 0) + "%");
  return cells;
}

}  // namespace

std::string describe_machine(const std::string& backend, const std::string& device, int ranks) {
  return backend + ", " + device + ", " + std::to_string(ranks) + (ranks == 1 ? " rank" : " ranks");
}

std::string describe_system(const Report& report) {
  return grouped(report.rows) + " rows, " + grouped(report.nonzeros) + " nonzeros, on " +
         describe_machine(report.backend, report.device, report.ranks);
}

std::string describe_complexity(const Report& report) {
  return "Complexity: " + fixed(report.grid_complexity, 2) + " of the grid, " + fixed(report.operator_complexity, 2) +
         " of the operator";
}

std::string describe_traffic(const Report& report) {
  return "Traffic: a rank sends at most " + grouped(report.messages) + " messages and " +
         grouped(report.message_bytes) + " bytes in a V-cycle";
}

std::string describe_outcome(const Report& report) {
  const bool converged = !report.failure || report.failure->status() != CAIRN_NOT_CONVERGED;
  return (converged ? "Converged in " : "Not converged after ") + std::to_string(report.iterations) +
         (report.iterations == 1 ? " iteration" : " iterations") + ": the true relative residual is " +
         scientific(report.residual);
}

std::string describe_times(const Report& report) {
  return "Setup " + fixed(report.setup_ms, 2) + " ms + solve " + fixed(report.solve_ms, 2) +
         " ms = " + fixed(report.total_ms(), 2) + " ms" +
         (report.cold_ms ? " (the first run took " + fixed(*report.cold_ms, 2) + " ms)" : "");
}

std::vector<Cells> level_table(const Report& report) {
  std::vector<Cells> rows = {{"level", "rows", "nonzeros", "per row", "P per row", "weight", "MB"}};
  const bool parallel = report.ranks > 1;
  if (parallel) rows[0].insert(rows[0].end(), {"ranks", "neighbours", "messages", "bytes sent"});
  for (const Level& level : report.levels) {
    const auto per_row = [&](std::int64_t entries) {
      return entries == 0 ? "" : fixed(static_cast<double>(entries) / static_cast<double>(level.rows), 1);
    };
    rows.push_back({std::to_string(rows.size() - 1), grouped(level.rows), grouped(level.nonzeros),
                    per_row(level.nonzeros), per_row(level.interpolation_nonzeros),
                    level.smoother_weight == 0 ? "" : fixed(level.smoother_weight, 2), megabytes(level.bytes)});
    Cells& cells = rows.back();
    if (parallel) {
      cells.insert(cells.end(), {grouped(level.active_ranks), grouped(level.neighbours), grouped(level.messages),
                                 grouped(level.message_bytes)});
    }
    cells.emplace_back(level.aggressive ? "aggressive" : "");
  }
  return rows;
}

std::vector<Cells> phase_table(const Report& report) {
  int levels = 0;
  for (const Phase& phase : report.phases) levels = std::max(levels, phase.level + 1);
  Cells head = {"ms by level"};
  for (int level = 0; level < levels; ++level) head.push_back(std::to_string(level));
  head.insert(head.end(), {"total", "GB/s"});
  if (report.copy_gb_per_s) head.emplace_back("of copy");

  std::vector<Cells> rows = {head};
  for (const std::string& name : phase_names(report.phases)) rows.push_back(phase_row(report, name, levels));
  return rows;
}

void print_levels(const Report& report) {
  if (!report.levels.empty()) {
    print_table(level_table(report), 0);
    std::cout << describe_complexity(report) << '\n';
    if (report.ranks > 1) std::cout << describe_traffic(report) << '\n';
  }
  print_options(report, OptionValue::Source::given, "Settings:");
  print_options(report, OptionValue::Source::chosen, "Setup chose:");
}

void print_phases(const Report& report) {
  if (report.phases.empty()) return;
  print_table(phase_table(report), 1);
  std::cout << '\n';
}

void print_report(const Report& report) {
  std::cout << report.problem << ": " << describe_system(report) << "\n\n";
  print_levels(report);
  std::cout << '\n';
  print_phases(report);
  if (report.fallbacks > 0) {
    std::cout << "The solve fell back " << report.fallbacks << (report.fallbacks == 1 ? " time" : " times")
              << " to sturdier choices; those shown are the last\n";
  }
  std::cout << describe_outcome(report) << '\n'
            << describe_times(report) << "; peak memory " << megabytes(report.peak_bytes) << " MB, of "
            << megabytes(report.reserved_bytes) << " MB reserved\n";
}

}  // namespace cli
