// The solver's attempts at A x = b. A choice that was left at "auto" and fails gives way to a sturdier one.
#include <algorithm>
#include <cmath>

#include "amg/defaults/defaults.hpp"
#include "parcsr/operators/matrix_operator.hpp"
#include "parcsr/symmetry.hpp"
#include "solver/failure.hpp"
#include "solver/solver.hpp"

namespace cairn {
namespace {

using Ending = KrylovResult::Ending;

bool may_recover(const KrylovResult& result) {
  return result.ending == Ending::broke_down || result.ending == Ending::stalled || result.ending == Ending::slow;
}

// A small system has memory to spare, and a restart would cost it more launches than it saves.
Restart restart_for(std::optional<int> chosen, GlobalIndex rows) {
  Restart restart;
  restart.after = chosen.value_or(restart.after);
  restart.early = !chosen && rows > most_rows_of_small_matrix;
  return restart;
}

// A batch costs much the same however full it is: between two and three solves on a GPU, and over five on a core. On
// several ranks it also saves messages.
int least_batch(const Context& context) {
  if (!context.ranks().alone()) return 2;
  return context.limits().has_warps() ? 3 : 6;
}

int most_iterations(const std::vector<KrylovResult>& results) {
  int most = 0;
  for (const KrylovResult& result : results) most = std::max(most, result.iterations);
  return most;
}

template <class T>
std::vector<T> chosen(const std::vector<T>& all, const std::vector<std::size_t>& places) {
  std::vector<T> some;
  some.reserve(places.size());
  for (const std::size_t place : places) some.push_back(all[place]);
  return some;
}

}  // namespace

std::shared_ptr<Operator> Solver::system_operator(Index rows) const {
  const std::shared_ptr<Operator> a =
      operator_ ? operator_(rows)
                : std::make_shared<MatrixOperator>(context_, *matrix_, options_.provider, options_.unknowns_per_node);
  context_.ranks().together([&] {
    const Index misfit = term_ && a->rows() == rows ? term_->rows : a->rows();
    if (misfit != rows) {
      throw Error(Status::invalid_input, "the operator has ", misfit, " rows on rank ", context_.ranks().rank(),
                  ", but the vectors have ", rows, " entries");
    }
  });
  return term_ ? std::make_shared<OperatorWithTerm>(a, *term_) : a;
}

KrylovMethod Solver::method() const {
  if (options_.krylov != KrylovMethod::automatic) return options_.krylov;
  // Nothing is known of the symmetry of a caller's operators.
  return operator_ || term_ || callers_preconditioner_ ? KrylovMethod::gmres : automatic_.krylov;
}

// They are found anew whenever the values have changed, which they may without a refresh.
const FloatingParts* Solver::floating_parts() {
  if (operator_ || term_ || !null_space_.empty() || !preconditioner_) return nullptr;
  const std::optional<Findings> matrix = findings();
  if (!lessons_.has_floating_parts && !(matrix && matrix->closed && matrix->symmetric)) return nullptr;
  if (context_.ranks().any(matrix_->has_other_values(values_of_parts_))) {
    const Phase phase(context_.timers(), "floating parts");
    floating_parts_.reset();
    const JoinedCsr a = join(*matrix_);
    std::optional<FloatingParts> found;
    if (is_symmetric(context_, a)) found.emplace(context_, a);
    context_.ranks().meet();
    if (found && found->count() > 0) floating_parts_.emplace(*found);
    values_of_parts_ = Array<double>::Identity(matrix_->diag.values);
  }
  return floating_parts_ ? &*floating_parts_ : nullptr;
}

Solver::Results Solver::attempt(const Vectors& b, const Vectors& x, int iterations_so_far) {
  const auto rows = static_cast<Index>(b.front().size());
  const std::shared_ptr<Operator> a = system_operator(rows);
  const std::shared_ptr<Operator> callers = callers_preconditioner_ ? callers_preconditioner_(rows) : nullptr;
  KrylovSettings settings{
      method(),
      options_.tolerance,
      options_.max_iterations - iterations_so_far,
      restart_for(options_.restart ? options_.restart : automatic_.restart, matrix_ ? matrix_->rows.global_size() : 0),
      [&](int iteration, double residual) { return notify("solve", iterations_so_far + iteration, residual); },
      null_space_};
  settings.least_batch = least_batch(context_);
  settings.floating_parts = floating_parts();
  const bool is_plain = !operator_ && !term_ && !callers && options_.provider == Provider::cairn;
  if (is_plain && settings.method == KrylovMethod::cg) settings.rounded = preconditioner_->rounded_system(*matrix_);
  set_patience(settings);
  Results results = krylov_solve_many(*a, callers ? *callers : preconditioner_->inverse(), b, x, settings);
  for (KrylovResult& result : results) result.iterations += iterations_so_far;
  return results;
}

Solver::Results Solver::solve_with_fallbacks(const Vectors& b, const Vectors& x) {
  Results results = attempt(b, x, 0);
  while (options_.fallback) {
    std::vector<std::size_t> open;
    Ending worst = Ending::slow;
    bool at_rounding = true;
    for (std::size_t k = 0; k < results.size(); ++k) {
      if (results[k].ending == Ending::stopped) return results;
      if (!may_recover(results[k])) continue;
      open.push_back(k);
      if (worst != Ending::broke_down && results[k].ending != Ending::slow) worst = results[k].ending;
      at_rounding &= results[k].residual <= results[k].rounding_of_x;
    }
    if (open.empty() || !fall_back(worst, at_rounding)) break;
    for (const std::size_t k : open) {
      if (!(results[k].residual < 1)) set_zero(context_, x[k]);
    }
    const Results again = attempt(chosen(b, open), chosen(x, open), most_iterations(chosen(results, open)));
    for (std::size_t k = 0; k < open.size(); ++k) results[open[k]] = again[k];
  }
  return results;
}

void Solver::solve(const Vectors& b, const Vectors& x) {
  for (std::size_t k = 0; k < b.size(); ++k) check_vectors(b[k], x[k], !operator_ || !callers_preconditioner_);
  if (needs_symmetric_preconditioner(options_.krylov) && !callers_preconditioner_ &&
      !preconditioner_->asymmetry().empty()) {
    throw Error(Status::invalid_input, "krylov=", options_.get("krylov"), " needs a symmetric preconditioner, which ",
                preconditioner_->asymmetry(), " does not give; try krylov=flexible_cg or gmres");
  }
  report_.phases.resize(setup_phases_);
  report_.iterations = report_.fallbacks = 0;
  report_.residual = b.empty() ? 0 : NAN;
  if (b.empty()) return;

  Results results;
  report_.solve_ms = timed([&] { results = solve_with_fallbacks(b, x); });
  report_.iterations = most_iterations(results);
  report_.residual = 0;
  for (const KrylovResult& result : results) {
    if (!(result.residual <= report_.residual) && !std::isnan(report_.residual)) report_.residual = result.residual;
  }
  refresh_policy_.note_solve(report_.iterations);
  const auto converged = [](const KrylovResult& result) { return result.ending == Ending::converged; };
  if (std::all_of(results.begin(), results.end(), converged)) return;
  const Options used = effective_options();
  require_convergence(results, used, report_.fallbacks,
                      preconditioner_ ? preconditioner_->advice(used) : "try preconditioner=amg");
}

}  // namespace cairn
