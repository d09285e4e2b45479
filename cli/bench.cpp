#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/measure.hpp"
#include "cli/reports/json.hpp"
#include "cli/reports/table.hpp"
#include "cli/reports/text.hpp"

namespace cli {
namespace {

struct Variant {
  std::optional<std::string> name;
  Settings settings;
};

// Each is the common settings and then its own. A mistake in any shows before the first problem is built.
std::vector<Variant> parse_variants(const Context& context, const Settings& common,
                                    const std::vector<std::string>& lists) {
  std::vector<Variant> variants;
  for (const std::string& list : lists) {
    std::vector<std::string> items;
    std::istringstream stream(list);
    for (std::string item; std::getline(stream, item, ',');) items.push_back(item);
    variants.push_back({list, common + parse_settings(items)});
  }
  if (variants.empty()) variants.push_back({std::nullopt, common});
  for (const Variant& variant : variants) make_solver(context, variant.settings);
  return variants;
}

std::vector<Input> parse_inputs(const BenchArguments& arguments, const Ranks& ranks) {
  const std::vector<std::string>& given = arguments.problems;
  std::vector<Input> inputs;
  for (const std::string& name : given.empty() ? suite::standard_problems() : given) {
    const bool lacks_data = name.rfind("spe10:", 0) == 0 && std::getenv("SPE10_DIR") == nullptr;
    if (given.empty() && ranks.max(lacks_data ? 1 : 0) > 0) {
      complain("skipping " + name + ", as SPE10_DIR is not set");
    } else {
      inputs.emplace_back(name, ranks, arguments.files);
    }
  }
  return inputs;
}

// Prints each result as it comes: a line of a table, or an element of a JSON array.
class Listing {
 public:
  Listing(Session& session, const std::vector<Input>& inputs, bool json, std::optional<double> copy_gb_per_s)
      : progress_(session.progress), json_(json) {
    for (const Input& input : inputs) widths_[0] = std::max(widths_[0], input.name.size());
    if (json_) return;
    progress_.clear();
    std::cout << describe_machine(describe(session.context, "backend"), describe(session.context, "device"),
                                  session.ranks.size());
    if (copy_gb_per_s) std::cout << "; a copy moves " << fixed(*copy_gb_per_s, 0) << " GB/s";
    std::cout << "\n\n";
  }

  void add(const Report& report) {
    progress_.clear();
    if (json_) {
      add_element(to_json(report));
    } else {
      add_line(report);
    }
    if (report.failure) note(*report.failure, report.problem, report.variant);
  }

  void add(const Failure& failure, const std::string& problem, const std::optional<std::string>& variant) {
    progress_.clear();
    if (json_) add_element(to_json(failure, problem, variant));
    note(failure, problem, variant);
  }

  cairn_status finish() const {
    if (json_) std::cout << "]\n";
    return status_;
  }

 private:
  void add_element(const std::string& object) {
    std::cout << (started_ ? "," : "[") << object << std::endl;
    started_ = true;
  }

  void add_line(const Report& report) {
    if (!started_) {
      print_row({"problem", "rows", "levels", "complexity", "iterations", "setup ms", "solve ms", "total ms", "cold ms",
                 "peak MB", "residual"},
                widths_, 1);
    }
    print_row(
        {report.problem, grouped(report.rows), std::to_string(report.levels.size()),
         fixed(report.operator_complexity, 2), std::to_string(report.iterations), fixed(report.setup_ms, 2),
         fixed(report.solve_ms, 2), fixed(report.total_ms(), 2), fixed(report.cold_ms.value_or(0), 1),
         megabytes(report.peak_bytes), scientific(report.checked_residual.value_or(0)), report.variant.value_or("")},
        widths_, 1);
    if (report.refresh_ms) std::cout << "  a refresh that keeps P: " << fixed(*report.refresh_ms, 2) << " ms\n";
    if (!report.phases.empty()) {
      print_levels(report);
      print_phases(report);
    }
    started_ = report.phases.empty();  // after other tables, the head is due again
    std::cout.flush();
  }

  void note(const Failure& failure, const std::string& problem, const std::optional<std::string>& variant) {
    if (!json_) complain(problem + (variant ? " with " + *variant : "") + ": " + failure.what());
    if (status_ == CAIRN_SUCCESS) status_ = failure.status();
  }

  Progress& progress_;
  bool json_;
  bool started_ = false;
  std::vector<std::size_t> widths_ = {7, 10, 6, 10, 10, 8, 8, 8, 8, 8, 8, 0};
  cairn_status status_ = CAIRN_SUCCESS;
};

Report measure(Session& session, const System& system, const Settings& settings, const BenchArguments& arguments) {
  auto [report, x] = run_repeatedly(session, system, settings, arguments.repeat);
  const double residual = system.relative_residual(session.ranks, x.front());
  const bool within_tolerance = residual <= std::stod(report.option("tolerance"));
  report.checked_residual = residual;
  if (!within_tolerance && !report.failure) {
    report.failure = Failure(CAIRN_NOT_CONVERGED, "the solver reported a residual of " + scientific(report.residual) +
                                                      ", but the check found " + scientific(residual));
  }
  x.clear();
  if (arguments.refresh) report.refresh_ms = measure_refresh(session, system, settings, arguments.repeat);
  if (arguments.phases) {
    session.progress.report("timing the phases");
    report.phases = run_once(session, system, settings + Settings{{"timers", "on"}}).report.phases;
  }
  return report;
}

}  // namespace

cairn_status bench(const Ranks& ranks, const CommonArguments& common, const BenchArguments& arguments) {
  const std::vector<Input> inputs = parse_inputs(arguments, ranks);
  const Settings settings = parse_settings(common.settings);
  Session session(ranks, common.backend, !common.json && standard_error_is_terminal());
  const std::vector<Variant> variants = parse_variants(session.context, settings, arguments.variants);
  const auto copy_gb_per_s = arguments.phases ? std::optional(measure_copy_bandwidth(session)) : std::nullopt;

  Listing listing(session, inputs, common.json, copy_gb_per_s);
  for (const Input& input : inputs) {
    std::optional<System> system;
    try {
      system.emplace(session, input, settings, System::HostCopy::keep);
    } catch (const Failure& failure) {
      listing.add(failure, input.name, std::nullopt);
      continue;
    }
    for (const Variant& variant : variants) {
      try {
        Report report = measure(session, *system, variant.settings, arguments);
        report.problem = input.name;
        report.variant = variant.name;
        report.copy_gb_per_s = copy_gb_per_s;
        listing.add(report);
      } catch (const Failure& failure) {
        listing.add(failure, input.name, variant.name);
      }
    }
  }
  return listing.finish();
}

}  // namespace cli
