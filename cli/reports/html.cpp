#include "cli/reports/html.hpp"

#include "cli/reports/advice.hpp"
#include "cli/reports/plot.hpp"
#include "cli/reports/text.hpp"

namespace cli {
namespace {

constexpr const char* head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; --accent: #2f7fc1; --faint: #8884; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h1 { font-size: 1.6em; margin-bottom: 0; }
h2 { font-size: 1.15em; margin: 2em 0 .5em; }
.outcome { border-left: 5px solid #2e9b57; padding: .4em 1em; background: #8881; }
.outcome.failed { border-color: #d1453b; }
.table { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: .15em .7em; text-align: right; border-bottom: 1px solid var(--faint); }
th:first-child, td:first-child, .words th, .words td { text-align: left; }
svg { max-width: 48em; font-size: 13px; fill: currentColor; }
.grid { stroke: var(--faint); }
.tolerance { stroke: #d1453b; stroke-dasharray: 6 4; }
polyline { fill: none; stroke: var(--accent); stroke-width: 2; }
circle { fill: var(--accent); }
</style>
)";

std::string escaped(const std::string& text) {
  std::string html;
  for (const char c : text) {
    html += c == '&' || c == '<' || c == '>' ? "&#" + std::to_string(c) + ";" : std::string(1, c);
  }
  return html;
}

std::string element(const std::string& tag, const std::string& text, const std::string& attributes = "") {
  return "<" + tag + attributes + ">" + escaped(text) + "</" + tag + ">\n";
}

// The first row is the head.
std::string table(const std::vector<Cells>& rows, const std::string& style = "numbers") {
  std::string html = "<div class='table " + style + "'><table>\n";
  for (const Cells& row : rows) {
    html += "<tr>";
    for (const std::string& cell : row) html += element(&row == &rows.front() ? "th" : "td", cell);
    for (std::size_t filled = row.size(); filled < rows.front().size(); ++filled) html += element("td", "");
  }
  return html + "</table></div>\n";
}

std::string advice_section(const Report& report) {
  std::string items;
  for (const std::string& sentence : advise(report)) items += element("li", sentence);
  return element("h2", "Advice") + (items.empty() ? element("p", "Nothing stands out.") : "<ul>\n" + items + "</ul>\n");
}

std::string convergence_section(const Report& report) {
  if (report.history.empty()) return "";
  return element("h2", "Convergence") + convergence_plot(report.history, std::stod(report.option("tolerance"))) +
         element("p", "The Krylov method's estimate of |b - Ax| / |b|. The dashed line is the tolerance.");
}

std::string levels_section(const Report& report) {
  if (report.levels.empty()) return "";
  return element("h2", "Levels") + table(level_table(report)) + element("p", describe_complexity(report)) +
         (report.ranks > 1 ? element("p", describe_traffic(report)) : "");
}

std::string time_section(const Report& report) {
  std::string html = element("h2", "Time") + element("p", describe_times(report));
  if (report.phases.empty()) return html;
  return html + table(phase_table(report)) +
         element("p", "The phases are the first rank's, from a run with timers, which slow it.");
}

std::string memory_section(const Report& report) {
  std::int64_t levels = 0;
  for (const Level& level : report.levels) levels += level.bytes;
  const double per_entry = static_cast<double>(report.peak_bytes) * report.ranks / static_cast<double>(report.nonzeros);
  return element("h2", "Memory") +
         table({{"what", "MB"},
                {"peak of the fullest rank, with A, b and x", megabytes(report.peak_bytes)},
                {"the levels' operators, on all ranks", megabytes(levels)}}) +
         element("p", "That peak is about " + fixed(per_entry, 0) + " bytes for each entry of A.");
}

std::string settings_section(const Report& report) {
  std::vector<Cells> notable = {{"option", "value", "from"}}, others = {{"option", "value"}};
  for (const OptionValue& option : report.options) {
    if (option.source == OptionValue::Source::by_default) {
      others.push_back({option.name, option.value});
    } else {
      notable.push_back({option.name, option.value, option.source == OptionValue::Source::given ? "given" : "chosen"});
    }
  }
  return element("h2", "Settings") + table(notable, "words") + "<details>" +
         element("summary", "Options at their defaults") + table(others, "words") + "</details>\n";
}

}  // namespace

std::string to_html(const Report& report) {
  return head + element("title", "Cairn: " + report.problem) + element("h1", report.problem) +
         element("p", describe_system(report) + "; Cairn " + cairn_version()) +
         element("p", describe_outcome(report), report.failure ? " class='outcome failed'" : " class='outcome'") +
         advice_section(report) + convergence_section(report) + levels_section(report) + time_section(report) +
         memory_section(report) + settings_section(report) + "</html>\n";
}

}  // namespace cli
