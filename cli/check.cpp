// `cairn info --check`: a self-test for a machine that Cairn has never met.
#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdlib>

#include "cli/commands.hpp"
#include "cli/measure.hpp"
#include "cli/reports/table.hpp"

namespace cli {
namespace {

// Far below the difference that a wrong kernel or a lost message makes, and far above what the tolerance leaves.
constexpr double largest_difference = 1e-6;
const Settings tight = {{"tolerance", "1e-10"}};

int statistic(const Context& context, const char* name) {
  return static_cast<int>(get<double>(cairn_context_get_statistic, context.get(), name));
}

// A launcher that shows each rank one device makes all their numbers 0.
std::string visible_devices() {
  for (const char* name : {"CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES"}) {
    if (const char* list = std::getenv(name)) return std::string(" of ") + name + '=' + list;
  }
  return "";
}

void print_places(const Session& session) {
  const Ranks& ranks = session.ranks;
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  const int number = statistic(session.context, "device");
  const std::string backend = describe(session.context, "backend");
  const auto machines = ranks.gather(machine.data());
  const auto places = ranks.gather(number < 0 ? backend : backend + ':' + std::to_string(number) + visible_devices());
  const auto devices = ranks.gather(describe(session.context, "device"));
  std::vector<Cells> table = {{"rank", "machine", "back end", "device"}};
  for (int rank = 0; rank < ranks.size(); ++rank) {
    table.push_back({std::to_string(rank), machines[rank], places[rank], devices[rank]});
  }
  std::cout << "\nMPI: " << ranks.library() << "\n\n";
  print_table(table, 4);
}

struct Way {
  std::string name;
  Settings settings;
};

// Handing a GPU's buffers to an MPI that does not take them ends the process, so that is not tried.
std::vector<Way> ways_of_sending(const Session& session) {
  const Ranks& ranks = session.ranks;
  if (ranks.size() == 1 || ranks.max(statistic(session.context, "device")) < 0) return {{"auto", {}}};
  std::vector<Way> ways = {{"off", {{"transport", "mpi"}, {"device_messages", "off"}}}};
  if (ranks.max(statistic(session.context, "device_messages") == 0 ? 1 : 0) == 0) {
    ways.push_back({"on", {{"transport", "mpi"}, {"device_messages", "on"}}});
  } else {
    std::cout << "\nMPI is not known to take buffers in GPU memory, so device_messages=on is not tried.\n";
  }
  ways.push_back({"auto", {{"transport", "auto"}, {"device_messages", "auto"}}});
  return ways;
}

struct Answer {
  Report report;
  double residual;
  suite::Buffer<double> x;
  std::int64_t rows;
};

Answer solve_on(Session& session, const std::string& problem, const Settings& settings) {
  const System system(session, Input(problem, session.ranks), settings, System::HostCopy::keep);
  const Run run = run_repeatedly(session, system, settings, 1);
  if (run.report.failure) throw Failure(*run.report.failure);
  return {run.report, system.relative_residual(session.ranks, run.x.front()),
          session.ranks.together([&] { return download(run.x.front(), system.local_rows()); }), system.local_rows()};
}

double relative_difference(const Ranks& ranks, const Answer& answer, const Answer& reference) {
  double difference = 0, size = 0;
  for (std::int64_t row = 0; row < answer.rows; ++row) {
    difference += std::pow(answer.x[row] - reference.x[row], 2);
    size += std::pow(reference.x[row], 2);
  }
  return std::sqrt(ranks.sum(difference) / ranks.sum(size));
}

// Prints one line, and throws if the answer is wrong.
void try_problem(Session& session, Session& host, const std::string& problem, const Way& way,
                 const std::vector<std::size_t>& widths) {
  const Answer reference = solve_on(host, problem, tight + Settings{{"precision", "double"}});
  const Answer answer = solve_on(session, problem, tight + way.settings);
  const double difference = relative_difference(session.ranks, answer, reference);
  print_row({problem, way.name, describe(session.context, "transport"), std::to_string(answer.report.iterations),
             std::to_string(reference.report.iterations), fixed(answer.report.total_ms(), 1),
             scientific(answer.residual), scientific(difference)},
            widths, 3);
  if (answer.residual <= 2 * std::stod(tight.front().second) && difference <= largest_difference) return;
  throw Failure(CAIRN_INTERNAL_ERROR, "the solver reported success, but x is wrong");
}

}  // namespace

cairn_status check_machine(const Ranks& ranks, const std::string& backend) {
  Session session(ranks, backend, false), host(ranks, "host", false);
  print_places(session);
  const std::vector<Way> ways = ways_of_sending(session);
  const std::vector<std::size_t> widths = {13, 15, 9, 10, 11, 8, 8, 11};
  std::cout << '\n';
  print_row({"problem", "device_messages", "transport", "iterations", "on the host", "ms", "residual", "from host's"},
            widths, 3);
  cairn_status status = CAIRN_SUCCESS;
  for (const Way& way : ways) {
    for (const std::string problem : {"lap7:64", "convection:32", "elasticity:12"}) {
      std::cout.flush();  // a crash leaves the lines before it
      try {
        try_problem(session, host, problem, way, widths);
      } catch (const Failure& failure) {
        std::cout << problem << " with device_messages=" << way.name << " FAILED: " << failure.what() << '\n';
        if (status == CAIRN_SUCCESS) status = failure.status();
      }
    }
  }
  std::cout << (status == CAIRN_SUCCESS ? "\nAll checks passed.\n" : "\nSome checks failed.\n");
  return status;
}

}  // namespace cli
