#include "cli/measure.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <sstream>
#include <string_view>

#include "cli/reports/table.hpp"

namespace cli {
namespace {

// By the wall clock, from idle ranks to idle ranks.
template <class Work>
double milliseconds(const Session& session, const Work& work) {
  session.synchronize();
  const auto start = std::chrono::steady_clock::now();
  work();
  session.synchronize();
  return session.ranks.max(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
}

struct Follower {
  Progress& progress;
  std::vector<Step>& history;
};

int follow_step(const char* stage, int step, double value, void* user) {
  auto& [progress, history] = *static_cast<Follower*>(user);
  if (std::string_view(stage) == "setup") {
    progress.report("setting up level " + std::to_string(step) + ", " + grouped(static_cast<std::int64_t>(value)) +
                    " rows");
  } else {
    progress.report("iteration " + std::to_string(step) + ", residual " + scientific(value));
    history.push_back({step, value});
  }
  return 0;
}

double statistic(const Solver& solver, const char* name) {
  return get<double>(cairn_solver_get_statistic, solver.get(), name);
}

double level_statistic(const Solver& solver, int level, const char* name) {
  return get<double>(cairn_solver_get_level_statistic, solver.get(), level, name);
}

std::vector<Level> read_levels(const Solver& solver, const Ranks& ranks) {
  std::vector<Level> levels(static_cast<int>(statistic(solver, "levels")));
  int index = 0;
  const auto value = [&](const char* name) { return level_statistic(solver, index, name); };
  const auto largest = [&](const char* name) { return static_cast<std::int64_t>(ranks.max(value(name))); };
  for (Level& level : levels) {
    level.rows = static_cast<std::int64_t>(value("rows"));
    level.nonzeros = static_cast<std::int64_t>(value("nonzeros"));
    level.interpolation_nonzeros = static_cast<std::int64_t>(value("interpolation_nonzeros"));
    level.bytes = static_cast<std::int64_t>(ranks.sum(value("bytes")));
    level.smoother_weight = value("smoother_weight");
    level.aggressive = value("aggressive") != 0;
    level.active_ranks = static_cast<std::int64_t>(value("active_ranks"));
    level.neighbours = largest("neighbours");
    level.messages = largest("messages");
    level.message_bytes = largest("message_bytes");
    ++index;
  }
  return levels;
}

std::int64_t largest_sum_over_levels(const Solver& solver, const Ranks& ranks, const char* name) {
  const auto levels = static_cast<int>(statistic(solver, "levels"));
  double sum = 0;
  for (int level = 0; level < levels; ++level) sum += level_statistic(solver, level, name);
  return static_cast<std::int64_t>(ranks.max(sum));
}

std::vector<Phase> read_phases(const Solver& solver) {
  std::vector<Phase> phases(static_cast<int>(statistic(solver, "phases")));
  int index = 0;
  for (Phase& phase : phases) {
    const char* name = nullptr;
    check(cairn_solver_get_phase(solver.get(), index++, &name, &phase.level, &phase.milliseconds, &phase.bytes));
    phase.name = name;
  }
  return phases;
}

std::vector<OptionValue> read_options(const Context& context, const System& system, const Settings& settings,
                                      const Solver& solver) {
  const Solver as_given = system.make_solver(context, settings), by_default = make_solver(context, {});
  std::vector<std::string> names(cairn_option_count());
  for (int index = 0; index < cairn_option_count(); ++index) names[index] = describe_option(index, "name");
  std::istringstream of_parts(get<const char*>(cairn_solver_get_part_options, solver.get()));
  for (std::string name; of_parts >> name;) names.push_back(name);
  std::vector<OptionValue> options;
  for (const std::string& name : names) {
    const std::string value = option(solver, name);
    auto source = OptionValue::Source::by_default;
    if (value != option(by_default, name)) source = OptionValue::Source::given;
    if (value != option(as_given, name)) source = OptionValue::Source::chosen;
    options.push_back({name, value, source});
  }
  return options;
}

void read_statistics(const Session& session, const System& system, const Solver& solver, Report& report) {
  const auto most_of_any_rank = [&](const char* name) {
    return static_cast<std::int64_t>(
        session.ranks.max(get<double>(cairn_context_get_statistic, session.context.get(), name)));
  };
  report.peak_bytes = most_of_any_rank("peak_bytes");
  report.reserved_bytes = most_of_any_rank("reserved_bytes");
  report.rows = size(system.a(), "rows");
  report.nonzeros = size(system.a(), "nonzeros");
  report.backend = describe(session.context, "backend");
  report.device = describe(session.context, "device");
  report.ranks = session.ranks.size();
  report.iterations = static_cast<int>(statistic(solver, "iterations"));
  report.fallbacks = static_cast<int>(statistic(solver, "fallbacks"));
  report.residual = statistic(solver, "residual");
  report.grid_complexity = statistic(solver, "grid_complexity");
  report.operator_complexity = statistic(solver, "operator_complexity");
  report.levels = read_levels(solver, session.ranks);
  report.messages = largest_sum_over_levels(solver, session.ranks, "messages");
  report.message_bytes = largest_sum_over_levels(solver, session.ranks, "message_bytes");
  report.phases = read_phases(solver);
}

}  // namespace

Run run_once(Session& session, const System& system, const Settings& settings, bool follow) {
  Run run;
  run.x = system.first_guesses(session);
  const std::vector<cairn_vector*> b = handles(system.b()), x = handles(run.x);
  Report& report = run.report;
  check(cairn_context_reset_peak(session.context.get()));
  const Solver solver = system.make_solver(session.context, settings);
  Follower follower = {session.progress, report.history};
  if (follow) {
    session.progress.report("setting up");
    check(cairn_solver_set_monitor(solver.get(), follow_step, &follower));
  }

  report.setup_ms = milliseconds(session, [&] { check(cairn_solver_setup(solver.get(), system.a().get())); });
  report.solve_ms = milliseconds(session, [&] {
    const cairn_status status = cairn_solver_solve_many(solver.get(), static_cast<int>(b.size()), b.data(), x.data());
    if (status != CAIRN_NOT_CONVERGED) return check(status);
    report.failure = Failure(status, cairn_last_error());
  });

  read_statistics(session, system, solver, report);
  report.options = read_options(session.context, system, settings, solver);
  return run;
}

Run run_repeatedly(Session& session, const System& system, const Settings& settings, int count) {
  const auto solution = [&](const Run& run) {
    return session.ranks.together([&] {
      std::vector<double> values(run.x.size() * system.local_rows());
      for (std::size_t k = 0; k < run.x.size(); ++k) {
        check(cairn_vector_get_values(run.x[k].get(), values.data() + k * system.local_rows(), CAIRN_MEMORY_HOST));
      }
      return values;
    });
  };
  session.progress.report("warming up");
  Run run = run_once(session, system, settings);
  const double cold_ms = run.report.total_ms();
  const auto first_solution = solution(run);

  std::vector<Report> reports;
  bool differs = false;
  for (int index = 1; index <= count; ++index) {
    session.progress.report("run " + std::to_string(index) + " of " + std::to_string(count));
    run.x.clear();  // or it would count towards the next peak
    run = run_once(session, system, settings);
    reports.push_back(run.report);
    differs |= std::memcmp(solution(run).data(), first_solution.data(), first_solution.size() * sizeof(double)) != 0;
  }

  std::sort(reports.begin(), reports.end(), [](const auto& a, const auto& b) { return a.total_ms() < b.total_ms(); });
  run.report = reports[count / 2];
  run.report.cold_ms = cold_ms;
  if (session.ranks.max(differs ? 1 : 0) > 0 && !run.report.failure) {
    run.report.failure = Failure(CAIRN_INTERNAL_ERROR, "repeated runs did not give the same bits");
  }
  return run;
}

double measure_refresh(Session& session, const System& system, const Settings& settings, int count) {
  session.progress.report("timing a refresh");
  const Solver solver = system.make_solver(session.context, settings + Settings{{"refresh", "galerkin"}});
  check(cairn_solver_setup(solver.get(), system.a().get()));
  check(cairn_solver_refresh(solver.get()));
  std::vector<double> times(count);
  for (double& time : times) time = milliseconds(session, [&] { check(cairn_solver_refresh(solver.get())); });
  std::sort(times.begin(), times.end());
  return times[count / 2];
}

double measure_copy_bandwidth(Session& session) {
  constexpr std::int64_t values = 1 << 25;  // far more than any cache holds
  constexpr int copies = 8, trials = 3;
  session.progress.report("measuring a copy");
  const Vector from = session.vector(values), to = session.vector(values);
  const double* source = get<double*>(cairn_vector_get_array, from.get());
  double best = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const double time = milliseconds(session, [&] {
      for (int copy = 0; copy < copies; ++copy) check(cairn_vector_set_values(to.get(), source, CAIRN_MEMORY_DEVICE));
    });
    best = std::max(best, gb_per_s(2.0 * copies * values * sizeof(double), time));
  }
  return best;
}

}  // namespace cli
