#include "cli/reports/advice.hpp"

#include "cli/reports/table.hpp"

namespace cli {
namespace {

// Rules of thumb.
constexpr int many_iterations = 50;
constexpr double heavy_complexity = 3;
constexpr std::int64_t rows_that_fill_a_gpu = 100'000;

std::string on_slow_convergence(const Report& report) {
  const std::string seen = "The solve took " + std::to_string(report.iterations) + " iterations. ";
  const std::string& preconditioner = report.option("preconditioner");
  if (preconditioner == "cpr") return seen + "Check that pressure_unknown is the pressure, or give pressure weights.";
  if (preconditioner != "amg") return seen + "Try preconditioner=amg.";
  if (report.option("unknowns_per_node") == "1") {
    return seen + "If the matrix has several unknowns at each node, set unknowns_per_node.";
  }
  return seen + "For elasticity, give --coordinates or --nullspace; for a reservoir, try preconditioner=cpr.";
}

}  // namespace

std::vector<std::string> advise(const Report& report) {
  std::vector<std::string> advice;
  if (report.failure) {
    advice.push_back("The solve failed: " + std::string(report.failure->what()) + ".");
  } else if (report.fallbacks > 0) {
    advice.emplace_back(
        "The first choices failed, and the solve fell back to sturdier ones. For systems like this, set "
        "the chosen options below yourself, to save the failed attempts.");
  } else if (report.iterations > many_iterations) {
    advice.push_back(on_slow_convergence(report));
  }
  if (report.operator_complexity > heavy_complexity && report.option("aggressive_levels") == "0") {
    advice.push_back("The levels together hold " + fixed(report.operator_complexity, 1) +
                     " times the entries of A. To save memory, try aggressive_levels=1.");
  }
  if (!report.failure && report.levels.size() > 1 && report.setup_ms > report.solve_ms) {
    advice.emplace_back(
        "Setup took longer than the solve. Where only the values change from one system to the next, "
        "call cairn_solver_refresh in the place of a new setup.");
  }
  if (report.backend != "host" && report.rows / report.ranks < rows_that_fill_a_gpu) {
    advice.push_back("With " + grouped(report.rows / report.ranks) +
                     " rows a rank, a GPU mostly waits for its launches. Compare with " +
                     (report.ranks > 1 ? "fewer ranks." : "--backend host."));
  }
  if (report.backend != "host" && !report.cold_ms) {
    advice.emplace_back("These times include loading the GPU's kernels. For those of later solves, add --repeat 3.");
  }
  return advice;
}

}  // namespace cli
