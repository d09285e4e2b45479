// The cairn command: its arguments and its exit status.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <string_view>

#include "cli/commands.hpp"
#include "cli/reports/json.hpp"
#include "cli/run.hpp"
#include "problems/problem.hpp"

namespace cli {
namespace {

int exit_status(cairn_status status) {
  switch (status) {
    case CAIRN_SUCCESS:
      return 0;
    case CAIRN_NOT_CONVERGED:
      return 1;
    case CAIRN_INVALID_INPUT:
    case CAIRN_TOO_LARGE:
    case CAIRN_FILE_ERROR:
      return 2;
    default:
      return 3;
  }
}

std::unique_ptr<Ranks> join_ranks() {
#ifdef CAIRN_HAS_MPI
  return join_launched_ranks();
#else
  return std::make_unique<Ranks>();
#endif
}

std::string problem_help() {
  std::string help = "A built-in problem is KIND:SIZE, such as lap7:128. The kinds are\n ";
  for (const suite::Kind& kind : suite::kinds()) help += std::string(" ") + kind.name;
  return help;
}

void add_backend(CLI::App& command, std::string& backend) {
  command.add_option("--backend", backend, "auto (the default), host, cuda or hip; cuda:1 also picks the device")
      ->type_name("NAME");
}

void add_common(CLI::App& command, CommonArguments& common) {
  add_backend(command, common.backend);
  command.add_option("--set", common.settings, "Set one of the options that 'cairn options' lists")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command.add_flag("--json", common.json, "Print the result, or the error, as JSON");
  command.footer(problem_help());
}

template <class Count>
void add_repeat(CLI::App& command, Count& repeat, const std::string& help) {
  command.add_option("--repeat", repeat, help)->type_name("N")->check(CLI::Range(1, 10000).description(""));
}

void add_files(CLI::App& command, SystemFiles& files) {
  const auto add = [&](const char* flag, std::optional<std::string>& path, const char* help) {
    command.add_option(flag, path, help)->type_name("FILE");
  };
  add("--rhs", files.rhs, "Read b, or one b a column (default: the b that comes with A, or else fixed random values)");
  add("--coordinates", files.coordinates, "Read the nodes' coordinates, a row for each node");
  add("--components", files.components, "Read the kind of each unknown, from 0 to 63");
  add("--nullspace", files.near_null_space, "Read vectors that A maps to zero or nearly so, to guide the coarsening");
  add("--true-nullspace", files.null_space, "Read vectors that a singular A maps to zero, to keep them out of x");

  const auto add_input = [&](const char* flag, const char* name, const char* help) {
    const auto take = [&files, name](const std::string& path) { files.inputs[name] = path; };
    command.add_option_function<std::string>(flag, take, help)->type_name("FILE");
  };
  add_input("--gradient", "gradient", "Read the discrete gradient of edge elements, edges x vertices");
  add_input("--vertices", "vertices", "Read the coordinates of the gradient's vertices");
  add_input("--curl", "curl", "Read the discrete curl of face elements, faces x edges");
  add_input("--subspace", "subspace", "Read the embedding of a first coarse space, unknowns x coarse unknowns");
  const auto take_named = [&files](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const std::size_t equals = text.find('=');
      if (equals == std::string::npos)
        throw CLI::ValidationError("--input", "expected NAME=FILE, but got '" + text + "'");
      files.inputs[text.substr(0, equals)] = text.substr(equals + 1);
    }
  };
  command
      .add_option_function<std::vector<std::string>>("--input", take_named,
                                                     "Read any input, such as schur_matrix or field0.coordinates")
      ->type_name("NAME=FILE")
      ->allow_extra_args(false);
}

CLI::App* add_solve(CLI::App& app, CommonArguments& common, SolveArguments& arguments) {
  CLI::App* command = app.add_subcommand("solve", "Solve A x = b");
  command->add_option("INPUT", arguments.input, "A matrix file, the stem of IJ files, a dump, or a built-in problem")
      ->required();
  add_files(*command, arguments.files);
  command->add_option("--output", arguments.output, "Write x as a Matrix Market array")->type_name("FILE");
  command->add_option("--report", arguments.report, "Write a page on the solve, with a plot and advice")
      ->type_name("FILE.html");
  add_repeat(*command, arguments.repeat, "Report the median of N runs after one warm-up");
  add_common(*command, common);
  return command;
}

CLI::App* add_bench(CLI::App& app, CommonArguments& common, BenchArguments& arguments) {
  CLI::App* command = app.add_subcommand("bench", "Time setup and solve, and check the answers");
  command->add_option("PROBLEM", arguments.problems, "Built-in problems or files (default: the standard suite)");
  add_files(*command, arguments.files);
  command->add_option("--variant", arguments.variants, "Also set these; each variant gets a line for each problem")
      ->type_name("NAME=VALUE,...")
      ->allow_extra_args(false);
  add_repeat(*command, arguments.repeat, "Report the median of N runs after one warm-up (default: 3)");
  command->add_flag("--refresh", arguments.refresh, "Also time a refresh that keeps the interpolation");
  command->add_flag("--phases", arguments.phases, "Run once more to show time and bandwidth by phase and level");
  add_common(*command, common);
  return command;
}

cairn_status run(const Ranks& ranks, int argc, char** argv) {
  CommonArguments common;
  SolveArguments solve_arguments;
  BenchArguments bench_arguments;
  bool markdown = false, checks = false;

  CLI::App app("Cairn solves sparse linear systems with algebraic multigrid, on GPUs and CPUs.", "cairn");
  app.set_version_flag("--version", cairn_version());
  app.require_subcommand(0, 1);
  const CLI::App* solve_command = add_solve(app, common, solve_arguments);
  const CLI::App* bench_command = add_bench(app, common, bench_arguments);
  app.add_subcommand("run", "Run an unchanged program with Cairn in the place of BoomerAMG");  // see start_program()
  CLI::App* options_command = app.add_subcommand("options", "List the solver's options");
  options_command->add_flag("--markdown", markdown, "Print the reference page");
  CLI::App* info_command = app.add_subcommand("info", "Show the version, the back ends and the device");
  add_backend(*info_command, common.backend);
  info_command->add_flag("--check", checks, "Also test this machine's devices and MPI, for a bug report");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return CAIRN_SUCCESS;
  } catch (const CLI::ParseError& error) {
    throw Failure(CAIRN_INVALID_INPUT, error.what() + std::string("; --help shows the usage"));
  }

  if (solve_command->parsed()) return solve(ranks, common, solve_arguments);
  if (bench_command->parsed()) return bench(ranks, common, bench_arguments);
  if (options_command->parsed()) {
    list_options(markdown);
  } else if (info_command->parsed()) {
    info(ranks, common.backend);
    if (checks) return check_machine(ranks, common.backend);
  } else {
    throw Failure(CAIRN_INVALID_INPUT, "expected solve, bench, run, options or info, as in 'cairn solve lap7:64'");
  }
  return CAIRN_SUCCESS;
}

// Looks for --json itself, since the failure may be that the arguments do not parse.
cairn_status run_and_report(const Ranks& ranks, int argc, char** argv) {
  try {
    return run(ranks, argc, argv);
  } catch (const std::exception&) {
    const Failure failure = current_failure();
    if (std::find(argv, argv + argc, std::string_view("--json")) != argv + argc) {
      std::cout << to_json(failure) << '\n';
    } else {
      complain(failure.what());
    }
    return failure.status();
  }
}

// The program's arguments are its own, and it is the one to start MPI.
cairn_status start_program(int count, char** arguments) {
  try {
    run_program(count, arguments);
    return CAIRN_SUCCESS;
  } catch (const std::exception&) {
    const Failure failure = current_failure();
    complain(failure.what());
    return failure.status();
  }
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
  if (argc > 1 && std::string_view(argv[1]) == "run") return cli::exit_status(cli::start_program(argc - 2, argv + 2));
  const auto ranks = cli::join_ranks();
  if (ranks->rank() != 0) {
    std::cout.setstate(std::ios::failbit);
    std::cerr.setstate(std::ios::failbit);
  }
  cairn_status status = cli::run_and_report(*ranks, argc, argv);
  if (ranks->rank() == 0 && !std::cout.flush()) {
    cli::complain("cannot write to standard output");
    status = CAIRN_FILE_ERROR;
  }
  return cli::exit_status(status);
}
