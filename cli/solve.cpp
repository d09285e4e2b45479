#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/measure.hpp"
#include "cli/text.hpp"

namespace cli {
namespace {

// Finds out before the work, not after it, that x has nowhere to go.
void check_output(const std::string& output, const SolveArguments& arguments) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const auto& [rhs, coordinates, nullspace] = arguments.files;
  for (const auto& input : {std::optional(arguments.input), rhs, coordinates, nullspace}) {
    if (input && fs::equivalent(output, *input, ignored)) {
      throw Failure(CAIRN_INVALID_INPUT, "--output would overwrite the input " + output);
    }
  }
  const fs::path place = fs::exists(output, ignored) ? fs::path(output) : fs::path(output).parent_path() / ".";
  if (access(place.c_str(), W_OK) != 0) {
    throw Failure(CAIRN_FILE_ERROR, "cannot write " + output + ": " + std::generic_category().message(errno));
  }
}

}  // namespace

cairn_status solve(const Ranks& ranks, const CommonArguments& common, const SolveArguments& arguments) {
  const Input input(arguments.input, ranks);
  const Settings settings = parse_settings(common.settings);
  ranks.run_together([&] {
    if (arguments.output && ranks.rank() == 0) check_output(*arguments.output, arguments);
  });

  Session session(ranks, common.backend, !common.json);
  const System system(session, input, settings, arguments.files, System::HostCopy::drop);
  auto [report, x] = arguments.repeat ? run_repeatedly(session, system, settings, *arguments.repeat)
                                      : run_once(session, system, settings, !common.json);
  report.problem = input.name;
  if (arguments.output) {
    session.progress.report("writing " + *arguments.output);
    check(cairn_vector_write_many(static_cast<int>(x.size()), handles(x).data(), arguments.output->c_str()));
  }

  session.progress.clear();
  if (common.json) {
    std::cout << to_json(report) << '\n';
  } else {
    print_report(report);
    if (report.failure) complain(report.failure->what());
  }
  return report.failure ? report.failure->status() : CAIRN_SUCCESS;
}

}  // namespace cli
