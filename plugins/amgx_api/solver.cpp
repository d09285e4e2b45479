#include "plugins/amgx_api/solver.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <iomanip>
#include <utility>

namespace cairn::amgx {
namespace {

// The factor by which the worst component must still fall; 1 if none.
double shortfall(const Norms& norms, const Norms& goals) {
  double factor = 1;
  for (std::size_t k = 0; k < norms.size(); ++k) {
    if (!std::isfinite(norms[k])) refuse("b or x has a value that is not finite, or too large to square");
    if (norms[k] > goals[k]) factor = std::min(factor, goals[k] / norms[k]);
  }
  return factor;
}

Norms scaled(Norms norms, double factor) {
  for (double& norm : norms) norm *= factor;
  return norms;
}

int record_estimate(const char* stage, int step, double estimate, void* user) {
  auto& outcome = *static_cast<Outcome*>(user);
  if (std::string_view(stage) != "solve" || step == 0) return 0;
  outcome.history[outcome.iterations + step] = scaled(outcome.history[outcome.iterations], estimate);
  return 0;
}

// A rank without rows may have attached none.
void give_coordinates(cairn_solver* solver, const Matrix& a) {
  std::vector<Vector> views;
  std::vector<cairn_vector*> axes;
  for (int axis = 0; axis < a.block_size; ++axis) {
    double* const values = a.axes.empty() ? nullptr : get<double*>(cairn_vector_get_array, a.axes[axis].get());
    views.emplace_back(
        get<cairn_vector*>(cairn_vector_wrap, a.group.context.get(), a.axes.empty() ? 0 : a.rows, values));
    axes.push_back(views.back().get());
  }
  check(cairn_solver_set_input_vectors(solver, "coordinates", a.block_size, axes.data()));
}

}  // namespace

void Solver::set_option(const std::string& name, const std::string& value) {
  if (cairn_solver_set_option(solver_.get(), name.c_str(), value.c_str()) != CAIRN_SUCCESS) {
    throw Failure(AMGX_RC_BAD_CONFIGURATION, cairn_last_error());
  }
}

double Solver::statistic(const char* name) const {
  return get<double>(cairn_solver_get_statistic, solver_.get(), name);
}

void Solver::setup(const std::shared_ptr<Matrix>& a) {
  outcome = {};
  if (std::exchange(a_, nullptr) == a) {
    check(cairn_solver_refresh(solver_.get()));
  } else {
    solver_.reset(get<cairn_solver*>(cairn_solver_create, a->group.context.get()));
    if (a->block_size > 1) set_option("unknowns_per_node", std::to_string(a->block_size));
    for (const auto& [name, value] : settings.cairn_options) set_option(name, value);
    if (a->group.ranks->max(a->axes.empty() ? 0 : 1) > 0) give_coordinates(solver_.get(), *a);
    check(cairn_solver_setup(solver_.get(), a->handle.get()));
    if (settings.keeps_history) check(cairn_solver_set_monitor(solver_.get(), record_estimate, &outcome));
  }
  a_ = a;
  if (a->group.ranks->rank() == 0) print_setup();
}

void Solver::solve(const AMGX_vector_handle_struct& b, AMGX_vector_handle_struct& x, bool from_zero) {
  outcome = {};
  if (!a_) throw Failure(AMGX_RC_BAD_CONFIGURATION, "the solver needs a successful setup first");
  if (const std::shared_ptr<Matrix> now = a_->latest->lock(); now && now != a_) setup(now);
  Vector rhs, solution;
  a_->group.ranks->together([&] {
    mode.require_same(b.mode);
    mode.require_same(x.mode);
    if (&b == &x) refuse("b and x are the same vector");
    if (from_zero && !x.values) x.resize(a_->rows, a_->block_size);
    rhs = a_->view(b, "b");
    solution = a_->view(x, "x");
  });
  const bool x_is_zero = from_zero || get<double>(cairn_vector_dot, solution.get(), solution.get()) == 0;
  if (from_zero) check(cairn_vector_fill(solution.get(), 0));
  Residual residual(*a_, settings, rhs.get(), solution.get());
  settings.only_cycles ? run_cycles(residual, solution.get(), x_is_zero) : iterate(residual, solution.get(), x_is_zero);
  check(cairn_context_synchronize(a_->group.context.get()));

  const auto& history = outcome.history;
  const bool converged =
      !settings.tests_convergence || shortfall(history.at(outcome.iterations), goals(history.at(0))) == 1;
  outcome.status = converged ? AMGX_SOLVE_SUCCESS : AMGX_SOLVE_NOT_CONVERGED;
  if (a_->group.ranks->rank() == 0) print_solve();
}

void Solver::run_cycles(Residual& residual, cairn_vector* x, bool x_is_zero) {
  Vector correction;
  for (int& done = outcome.iterations;; ++done, x_is_zero = false) {
    const bool finished = done == settings.max_iterations;
    if (finished && !settings.tests_convergence) return;
    const cairn_vector* r = residual.compute(x_is_zero);
    if (settings.tests_convergence) outcome.history[done] = residual.norms_of(r);
    if (finished) return;
    if (!x_is_zero && !correction) correction = make_vector_for(*a_);
    check(cairn_solver_apply(solver_.get(), r, x_is_zero ? x : correction.get()));
    if (!x_is_zero) check(cairn_vector_combine(1, correction.get(), 1, x));
  }
}

// Cairn reduces the 2-norm. Another norm falls by about as much, and a further round makes up any difference.
void Solver::iterate(Residual& residual, cairn_vector* x, bool x_is_zero) {
  const cairn_vector* r = residual.compute(x_is_zero);
  Norms norms = outcome.history[0] = residual.norms_of(r);
  const Norms goal = goals(norms);
  for (bool going = true; going && outcome.iterations < settings.max_iterations; x_is_zero = false) {
    const double factor = shortfall(norms, goal);
    if (factor == 1) return;
    const int before = outcome.iterations;
    const Vector correction = x_is_zero ? nullptr : make_vector_for(*a_);
    going =
        reduce(r, x_is_zero ? x : correction.get(), before == 0 ? factor : factor / 2) && outcome.iterations > before;
    if (correction) check(cairn_vector_combine(1, correction.get(), 1, x));
    const Norms checked = scaled(norms, statistic("residual"));
    if (x_is_zero && residual.has_plain_norm() && shortfall(checked, goal) == 1) {
      norms = checked;
    } else {
      r = residual.compute(false);
      norms = residual.norms_of(r);
    }
    outcome.history[outcome.iterations] = norms;
  }
}

// False if the solve stopped short.
bool Solver::reduce(const cairn_vector* r, cairn_vector* correction, double factor) {
  constexpr double least_factor = 1e-15;
  set_option("tolerance", concatenate(std::setprecision(17), std::max(factor, least_factor)));
  set_option("max_iterations", std::to_string(settings.max_iterations - outcome.iterations));
  const cairn_status status = cairn_solver_solve(solver_.get(), r, correction);
  if (status != CAIRN_NOT_CONVERGED) check(status);
  if (status == CAIRN_NOT_CONVERGED) outcome.trouble = cairn_last_error();
  outcome.iterations += static_cast<int>(statistic("iterations"));
  return status == CAIRN_SUCCESS;
}

// As in AMGX, no relative test asks for more than the vectors' type can give. A component that starts with no residual
// is measured against the largest.
Norms Solver::goals(const Norms& first) const {
  const bool absolute = settings.absolute_tolerance > 0 && settings.relative_tolerance == 0;
  const double relative = absolute ? 0 : std::max(settings.relative_tolerance, mode.vectors.single ? 1e-6 : 1e-12);
  Norms goal = first;
  for (double& norm : goal) {
    if (norm == 0) norm = *std::max_element(first.begin(), first.end());
    norm = std::max(settings.absolute_tolerance, relative * norm);
  }
  return goal;
}

void Solver::print_setup() const {
  static std::atomic_flag introduced = ATOMIC_FLAG_INIT;
  if (!introduced.test_and_set()) {
    say(concatenate("standing in for AMGX on ",
                    get<const char*>(cairn_context_describe, a_->group.context.get(), "device"),
                    ". Of the settings it keeps ", settings.describe(), ", and it chooses the methods itself."));
  }
  if (!settings.prints_levels && !settings.prints_solve) return;
  say(concatenate(std::setprecision(3), "setup: ", statistic("levels"), " levels, operator complexity ",
                  statistic("operator_complexity"), ", ", std::fixed, statistic("setup_ms"), " ms"));
}

void Solver::print_solve() const {
  const bool failed = outcome.status != AMGX_SOLVE_SUCCESS && !settings.only_cycles;
  if (!settings.prints_solve && !failed) return;
  const auto largest = [](const auto& entry) { return *std::max_element(entry.second.begin(), entry.second.end()); };
  std::string line = concatenate("solve: ", outcome.iterations, " iterations");
  if (!outcome.history.empty()) {
    line +=
        concatenate(", residual from ", largest(*outcome.history.begin()), " to ", largest(*outcome.history.rbegin()));
  }
  say(line + (failed ? "; not converged" : "") + (failed && !outcome.trouble.empty() ? ": " + outcome.trouble : ""));
}

}  // namespace cairn::amgx
