#include <cstdio>

#include "benchmarks/endurance/trials.hpp"

namespace endurance {
namespace {

void solve(cairn_context* context, const std::string& problem) {
  check(cairn_context_reset_peak(context));
  const System system(context, problem);
  const Owned<cairn_solver> solver = new_solver(context);
  check(cairn_solver_setup(solver.get(), system.matrix()));
  const double residual = system.residual(system.solve(solver.get()));
  std::printf("%s: %lld rows, setup %.0f ms, solve %.0f ms, %.0f iterations, residual %.2e, peak %.0f MB\n",
              problem.c_str(), static_cast<long long>(system.rows()), statistic(solver.get(), "setup_ms"),
              statistic(solver.get(), "solve_ms"), statistic(solver.get(), "iterations"), residual,
              statistic(context, "peak_bytes") / 1e6);
  require(residual <= tolerance, "the residual is above the tolerance");
}

bool runs_out_of_memory(cairn_context* context, const std::string& problem) {
  try {
    solve(context, problem);
    return false;
  } catch (const LibraryError& error) {
    if (error.status != CAIRN_OUT_OF_MEMORY) throw;
    std::printf("%s: %s\n", problem.c_str(), error.what());
    return true;
  }
}

}  // namespace

void fill_memory(const Settings& settings, const std::string& large, const std::string& too_large,
                 const std::string& smaller) {
  const Owned<cairn_context> context = open_context(settings);
  solve(context.get(), large);
  require(runs_out_of_memory(context.get(), too_large), too_large + " fits; take a larger problem");
  require(statistic(context.get(), "live_bytes") == 0, "the failure left bytes live");
  solve(context.get(), smaller);
}

}  // namespace endurance
