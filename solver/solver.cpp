#include "solver/solver.hpp"

#include <chrono>
#include <cmath>

#include "parcsr/matrix_operator.hpp"
#include "parcsr/vector.hpp"
#include "solver/hints.hpp"

namespace cairn {
namespace {

using Ending = KrylovResult::Ending;

Error failure(const KrylovResult& result, double tolerance) {
  if (result.ending == Ending::stopped) {
    return Error(Status::stopped, "the monitor stopped the solve after ", result.iterations, " iterations");
  }
  const char* cause = "; raise max_iterations or sweeps, or set unknowns_per_node if the matrix is a system";
  if (result.ending == Ending::stalled) {
    cause =
        "; the residual stopped falling, as it does if the tolerance is below rounding or the system has no solution";
  } else if (result.ending == Ending::broke_down) {
    cause = "; the method broke down, as it does if the matrix is singular, or indefinite under krylov=cg";
  }
  return Error(Status::not_converged, "the relative residual is ", result.residual, " after ", result.iterations,
               " iterations, above the tolerance ", tolerance, cause);
}

}  // namespace

// Returns the milliseconds until the stream has finished the work, and adds its phases to the report.
template <class Work>
double Solver::timed(const Work& work) {
  Timers& timers = context_.timers();
  timers.collect();
  timers.enable(options_.timers);
  const auto start = std::chrono::steady_clock::now();
  work();
  context_.runtime().synchronize();
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
  for (const PhaseTime& phase : timers.collect()) report_.phases.push_back(phase);
  timers.enable(false);
  return elapsed.count();
}

Options Solver::effective_options() const {
  Options effective = options_;
  if (!preconditioner_) return effective;
  preconditioner_->fill_in_choices(effective);
  if (options_.krylov == KrylovMethod::automatic) effective.krylov = automatic_method_;
  return effective;
}

bool Solver::notify(const char* stage, int step, double value) const {
  return !monitor_ || !context_.ranks().any(!monitor_(stage, step, value));
}

Solver::OperatorSource Solver::source_of(Callback apply, const char* role) const {
  if (!apply) return {};
  return [&context = context_, apply = std::move(apply), role](Index rows) {
    return std::make_shared<CallbackOperator>(context, rows, apply, role);
  };
}

void Solver::set_operator(const std::shared_ptr<Operator>& a) {
  operator_ = a ? [a](Index /*rows*/) { return a; } : OperatorSource();
}

void Solver::build(const Options& options) {
  preconditioner_.reset();
  report_.levels.clear();
  Options open = options;
  open.krylov = KrylovMethod::automatic;
  check_hints(context_, hints_, matrix_->rows, open);
  const auto progress = [&](int level, Count rows) {
    if (!notify("setup", level, static_cast<double>(rows))) {
      throw Error(Status::stopped, "the monitor stopped the setup at level ", level);
    }
  };
  preconditioner_ =
      make_preconditioner({context_, *matrix_, open, hints_, pressure_weights_, keep_transfers_, progress});
  preconditioner_->fill_in_choices(open);
  automatic_method_ = open.krylov;
  report_.levels = preconditioner_->levels();
  refresh_policy_.note_refresh(Refresh::setup);
}

void Solver::setup(std::shared_ptr<const ParCsr> matrix) {
  const GlobalIndex rows = matrix->rows.global_size();
  if (rows != matrix->columns.global_size()) {
    throw Error(Status::invalid_input, "the matrix is not square: it has ", rows, " rows and ",
                matrix->columns.global_size(), " columns");
  }
  if (!(matrix->rows == matrix->columns)) {
    throw Error(Status::invalid_input, "each rank must own the same columns as rows");
  }
  if (rows == 0) throw Error(Status::invalid_input, "the matrix has no rows");
  if (rows % options_.unknowns_per_node != 0) {
    throw Error(Status::invalid_input, "unknowns_per_node=", options_.unknowns_per_node, " does not divide the ", rows,
                " rows");
  }
  matrix_ = std::move(matrix);
  report_ = {};
  keep_transfers_ = options_.refresh == Refresh::galerkin;
  report_.setup_ms = timed([&] { build(options_); });
  setup_phases_ = report_.phases.size();
}

void Solver::refresh() {
  if (!matrix_) throw Error(Status::invalid_input, "the solver needs a setup before a refresh");
  const Refresh kind = options_.refresh == Refresh::automatic ? refresh_policy_.next() : options_.refresh;
  report_.phases.clear();
  report_.setup_ms = timed([&] {
    if (kind == Refresh::galerkin) keep_transfers_ = true;
    // A preconditioner that fails halfway is dropped, and the next refresh builds a new one.
    std::unique_ptr<Preconditioner> kept = std::move(preconditioner_);
    if (!kept || kind == Refresh::setup || !kept->refresh(*matrix_, kind)) {
      kept.reset();
      return build(options_);
    }
    preconditioner_ = std::move(kept);
    report_.levels = preconditioner_->levels();
    refresh_policy_.note_refresh(kind);
  });
  setup_phases_ = report_.phases.size();
}

void Solver::check_vectors(const Array<double>& input, const Array<double>& output, bool needs_setup) const {
  if (needs_setup && !preconditioner_) throw Error(Status::invalid_input, "the solver needs a successful setup first");
  const Count rows = needs_setup ? preconditioner_->inverse().rows() : input.size();
  context_.ranks().together([&] {
    if (input.size() != rows || output.size() != rows) {
      throw Error(Status::invalid_input, "the vectors have ", input.size(), " and ", output.size(), " entries on rank ",
                  context_.ranks().rank(), ", which owns ", rows, " rows");
    }
  });
}

void Solver::apply(const Array<double>& r, const Array<double>& z) {
  check_vectors(r, z, true);
  context_.timers().enable(false);
  preconditioner_->apply_scaled(r, finite_magnitude(context_, r, "the vector r"), z);
}

std::shared_ptr<Operator> Solver::system_operator(Index rows) const {
  const std::shared_ptr<Operator> a =
      operator_ ? operator_(rows) : std::make_shared<MatrixOperator>(context_, *matrix_, options_.provider);
  context_.ranks().together([&] {
    const Index misfit = term_ && a->rows() == rows ? term_->rows : a->rows();
    if (misfit != rows) {
      throw Error(Status::invalid_input, "the operator has ", misfit, " rows on rank ", context_.ranks().rank(),
                  ", but the vectors have ", rows, " entries");
    }
  });
  return term_ ? std::make_shared<OperatorWithTerm>(a, *term_) : a;
}

KrylovResult Solver::attempt(KrylovMethod method, const Array<double>& b, const Array<double>& x,
                             int iterations_so_far) {
  const auto rows = static_cast<Index>(b.size());
  const std::shared_ptr<Operator> a = system_operator(rows);
  const std::shared_ptr<Operator> callers = callers_preconditioner_ ? callers_preconditioner_(rows) : nullptr;
  Operator& preconditioner = callers ? *callers : preconditioner_->inverse();
  const KrylovSettings settings{
      method, options_.tolerance, options_.max_iterations - iterations_so_far, options_.restart,
      [&](int iteration, double residual) { return notify("solve", iterations_so_far + iteration, residual); }};
  KrylovResult result = krylov_solve(*a, preconditioner, b, x, settings);
  result.iterations += iterations_so_far;
  return result;
}

// A choice that was left at "auto" and fails gives way to the sturdier one, which effective_options() then shows.
KrylovResult Solver::solve_with_fallbacks(const Array<double>& b, const Array<double>& x) {
  const bool chooses_method = options_.krylov == KrylovMethod::automatic;
  // Nothing is known of the symmetry of a caller's operators.
  if (operator_ || term_ || callers_preconditioner_) automatic_method_ = KrylovMethod::gmres;
  for (int iterations = 0;;) {
    const KrylovResult result = attempt(chooses_method ? automatic_method_ : options_.krylov, b, x, iterations);
    if (!options_.fallback || (result.ending != Ending::broke_down && result.ending != Ending::stalled)) return result;
    iterations = result.iterations;
    if (const auto sturdier = callers_preconditioner_ ? std::nullopt : preconditioner_->sturdier(options_)) {
      build(*sturdier);
    } else if (chooses_method && automatic_method_ == KrylovMethod::cg) {
      automatic_method_ = KrylovMethod::gmres;
    } else {
      return result;
    }
    ++report_.fallbacks;
    if (!(result.residual < 1)) set_zero(context_, x);
  }
}

void Solver::solve(const Array<double>& b, const Array<double>& x) {
  check_vectors(b, x, !operator_ || !callers_preconditioner_);
  report_.phases.resize(setup_phases_);
  report_.iterations = report_.fallbacks = 0;
  report_.residual = NAN;
  KrylovResult result;
  report_.solve_ms = timed([&] { result = solve_with_fallbacks(b, x); });
  report_.iterations = result.iterations;
  report_.residual = result.residual;
  refresh_policy_.note_solve(result.iterations);
  if (result.ending != Ending::converged) throw failure(result, options_.tolerance);
}

}  // namespace cairn
