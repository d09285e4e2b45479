#include "plugins/hypre_api/engine.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>

#include "io/word_reader.hpp"

namespace cairn::hypre_api {
namespace {

// A program that sets no tolerance counts on hypre's. The solve aims at Cairn's, which is stricter.
constexpr double hypre_tolerance = 1e-6;
// Cairn takes tolerances strictly between 0 and 1.
constexpr double least_tolerance = 1e-30, most_tolerance = 1 - 1e-15;

struct Callback {
  const Layout& rows;
  LinearMap map;

  static int call(const double* x, double* y, void* user) noexcept {
    const Callback& callback = *static_cast<const Callback*>(user);
    try {
      Vector in(callback.rows, const_cast<double*>(x)), out(callback.rows, y);
      callback.map(in, out);
      out.input();
      return 0;
    } catch (...) {
      report_failure("a callback");
      return 1;
    }
  }
};

struct Monitor {
  bool prints;
  double* latest_residual;

  static int call(const char* stage, int step, double residual, void* user) {
    const Monitor& monitor = *static_cast<const Monitor*>(user);
    if (std::string_view(stage) != "solve") return 0;
    if (monitor.prints) print_iteration(step, residual);
    if (monitor.latest_residual != nullptr) *monitor.latest_residual = residual;
    return 0;
  }
};

Vector& checked(Matrix& a, Vector* vector, int position) {
  a.group().ranks().together([&] { require_alike(a.rows(), argument(vector, position)); });
  return *vector;
}

}  // namespace

System::System(Matrix* matrix, Vector* right_side, Vector* solution)
    : a(argument(matrix, 2)), b(checked(a, right_side, 3)), x(checked(a, solution, 4)) {}

Vector System::residual() const {
  const cairn_matrix* const matrix = a.assembled().get();
  std::optional<Vector> r;
  a.group().ranks().together([&] { r.emplace(b.rows()), b.input(), x.input(); });
  check(cairn_matrix_apply(matrix, x.input(), r->output()));
  r->combine(1, b, -1);
  return std::move(*r);
}

double System::relative_residual() const {
  Vector r = residual();
  const double b_squared = inner_product(b, b);
  return std::sqrt(inner_product(r, r) / (b_squared > 0 ? b_squared : 1));
}

void print_iteration(int number, double residual) {
  std::printf("cairn: iteration %d, relative residual %.6e\n", number, residual);
}

Engine::Engine(Matrix& a, const OptionValues& options, const Kinds* kinds)
    : rows_(a.rows()),
      matrix_(a.assembled()),
      solver_(make_owned<cairn_solver>(cairn_solver_create, a.group().context())) {
  set_options(options);
  for (const char* name : {"tolerance", "max_iterations", "restart", "fallback"}) defaults_[name] = option(name);
  if (kinds != nullptr) {
    const auto rows = rows_.own().size();
    cairn_memory memory = CAIRN_MEMORY_HOST;
    a.group().ranks().together([&] {
      if (rows > 0) argument(kinds->array, 2);
      memory = a.group().locate(kinds->location, {kinds->array});
    });
    check(cairn_solver_set_components(solver_.get(), rows, kinds->array, memory));
  }
  check(cairn_solver_setup(solver_.get(), matrix_.get()));
  symmetric_ = option("krylov") == "cg";
}

std::string Engine::option(const std::string& name) const {
  const char* value = nullptr;
  check(cairn_solver_get_option(solver_.get(), name.c_str(), &value));
  return value;
}

void Engine::set_options(const OptionValues& options) {
  for (const auto& [name, value] : options) check(cairn_solver_set_option(solver_.get(), name.c_str(), value.c_str()));
}

double Engine::statistic(const char* name) const {
  double value = 0;
  check(cairn_solver_get_statistic(solver_.get(), name, &value));
  return value;
}

void Engine::print_levels() const {
  if (!rows_.group().speaks()) return;
  std::printf("cairn: AMG with");
  for (const char* name : {"coarsening", "interpolation", "aggressive_levels", "smoother", "sweeps", "precision"}) {
    std::printf(" %s=%s", name, option(name).c_str());
  }
  std::printf(", operator complexity %.2f\n", statistic("operator_complexity"));
  for (int level = 0; level < statistic("levels"); ++level) {
    double rows = 0, nonzeros = 0;
    check(cairn_solver_get_level_statistic(solver_.get(), level, "rows", &rows));
    check(cairn_solver_get_level_statistic(solver_.get(), level, "nonzeros", &nonzeros));
    std::printf("cairn: level %d, %.0f rows, %.0f nonzeros\n", level, rows, nonzeros);
  }
}

void Engine::apply(const System& system) {
  check(cairn_solver_apply(solver_.get(), system.b.input(), system.x.output()));
}

OptionValues Engine::options_for(const System& system, const Request& request) const {
  OptionValues options = request.options;
  options["krylov"] = request.krylov;
  if (request.max_iterations) options["max_iterations"] = number_text(*request.max_iterations);
  double tolerance = request.tolerance.value_or(0);
  if (!request.tolerance) parse_number(defaults_.at("tolerance"), tolerance);
  if (request.absolute_tolerance > 0) {
    tolerance = std::max(tolerance, request.absolute_tolerance / std::sqrt(inner_product(system.b, system.b)));
  }
  options["tolerance"] = number_text(std::clamp(tolerance, least_tolerance, most_tolerance));
  if (tolerance == 0) options["fallback"] = "off";  // a fixed number of iterations is meant to fall short
  options.insert(defaults_.begin(), defaults_.end());
  return options;
}

Outcome Engine::solve(const System& system, const Request& request) {
  cairn_solver* const solver = solver_.get();
  const RankGroup& group = rows_.group();
  group.ranks().together([&] { require_alike(rows_, system.b); });
  const std::shared_ptr<cairn_matrix> matrix = system.a.assembled();
  Callback product{rows_,
                   [&](Vector& x, Vector& y) { check(cairn_matrix_apply(matrix.get(), x.input(), y.output())); }};
  Callback preconditioner{rows_, request.preconditioner};
  set_options(options_for(system, request));
  check(cairn_solver_set_operator(solver, matrix != matrix_ ? Callback::call : nullptr, &product));
  check(cairn_solver_set_preconditioner(solver, preconditioner.map ? Callback::call : nullptr, &preconditioner));
  Monitor monitor{request.prints_iterations && group.speaks(), request.latest_residual};
  const bool listens = request.prints_iterations || request.latest_residual != nullptr;
  check(cairn_solver_set_monitor(solver, listens ? Monitor::call : nullptr, &monitor));

  const cairn_status status = cairn_solver_solve(solver, system.b.input(), system.x.output());
  if (status != CAIRN_NOT_CONVERGED) check(status);
  const double residual = statistic("residual");
  const bool converged = status == CAIRN_SUCCESS || (!request.tolerance && residual <= hypre_tolerance);
  const bool has_no_goal = request.tolerance == 0.0 && request.absolute_tolerance == 0;
  if (!converged && !(has_no_goal && std::isfinite(residual))) {
    error_flag() |= HYPRE_ERROR_CONV;
    // An inner solver may fall short by design, and in every iteration.
    if (group.speaks()) warn_once(request.krylov, concatenate("no convergence: ", cairn_last_error()));
  }
  return {static_cast<int>(statistic("iterations")), residual, converged};
}

}  // namespace cairn::hypre_api
