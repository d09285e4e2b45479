#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "cli/commands.hpp"
#include "cli/measure.hpp"
#include "cli/reports/html.hpp"
#include "cli/reports/json.hpp"
#include "cli/reports/text.hpp"
#include "io/text_file.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

// Finds out before the work, not after it, that a result has nowhere to go.
void check_output(const std::string& flag, const std::string& output, const Input& input) {
  std::error_code ignored;
  if (input.reads(output)) throw Failure(CAIRN_INVALID_INPUT, flag + " would overwrite the input " + output);
  if (fs::is_directory(output, ignored)) throw Failure(CAIRN_FILE_ERROR, "cannot write " + output + ": it is a folder");
  const fs::path place = fs::exists(output, ignored) ? fs::path(output) : fs::path(output).parent_path() / ".";
  if (access(place.c_str(), W_OK) != 0) {
    throw Failure(CAIRN_FILE_ERROR, "cannot write " + output + ": " + std::generic_category().message(errno));
  }
}

void check_outputs(const SolveArguments& arguments, const Input& input) {
  const auto& output = arguments.output;
  const auto& report = arguments.report;
  if (output) check_output("--output", *output, input);
  if (report) check_output("--report", *report, input);
  const auto place = [](const std::string& path) { return fs::weakly_canonical(fs::absolute(path)); };
  if (output && report && place(*output) == place(*report)) {
    throw Failure(CAIRN_INVALID_INPUT, "--output and --report both name " + *report);
  }
}

// Timers and a monitor slow a solve, so the phases and the history come from a run of their own.
void write_page(Session& session, const System& system, const Settings& settings, Report report,
                const std::string& path) {
  const Report watched = run_once(session, system, settings + Settings{{"timers", "on"}}, true).report;
  report.phases = watched.phases;
  report.history = watched.history;
  session.ranks.run_together([&] {
    if (session.ranks.rank() != 0) return;
    cairn::WholeFileWriter file(path);
    file.write(to_html(report));
    file.commit();
  });
}

}  // namespace

cairn_status solve(const Ranks& ranks, const CommonArguments& common, const SolveArguments& arguments) {
  const Input input(arguments.input, ranks, arguments.files);
  const Settings settings = parse_settings(common.settings);
  ranks.run_together([&] {
    if (ranks.rank() == 0) check_outputs(arguments, input);
  });
  for (const std::string& part : input.left_out)
    complain("the dump lacks " + part + ", so this solve differs from the original");

  Session session(ranks, common.backend, !common.json);
  const System system(session, input, settings, System::HostCopy::drop);
  auto [report, x] = arguments.repeat ? run_repeatedly(session, system, settings, *arguments.repeat)
                                      : run_once(session, system, settings, !common.json);
  report.problem = input.name;
  if (arguments.output) {
    session.progress.report("writing " + *arguments.output);
    const auto write = system.is_complex() ? cairn_vector_write_complex : cairn_vector_write_many;
    check(write(static_cast<int>(x.size()), handles(x).data(), arguments.output->c_str()));
  }
  if (arguments.report) {
    x.clear();
    write_page(session, system, settings, report, *arguments.report);
  }

  session.progress.clear();
  if (common.json) {
    std::cout << to_json(report) << '\n';
  } else {
    print_report(report);
    if (arguments.output && !input.problem && system.has_default_b()) {
      complain("no b came with A or from --rhs, so " + *arguments.output + " solves for pseudo-random values");
    }
    if (report.failure) complain(report.failure->what());
  }
  return report.failure ? report.failure->status() : CAIRN_SUCCESS;
}

}  // namespace cli
