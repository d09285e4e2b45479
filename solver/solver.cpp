#include "solver/solver.hpp"

#include <chrono>
#include <cmath>

#include "parcsr/matrix_operator.hpp"
#include "parcsr/vector.hpp"

namespace cairn {
namespace {

using Ending = KrylovResult::Ending;

class CallbackOperator : public Operator {
 public:
  CallbackOperator(Context& context, Index rows, Solver::Callback callback, const char* role)
      : Operator(context, rows), callback_(std::move(callback)), role_(role) {}

  void apply(const double* x, double* y) override {
    context().runtime().synchronize();
    if (context().ranks().any(!callback_(x, y)))
      throw Error(Status::stopped, "the ", role_, " callback stopped the solve");
  }
  bool recordable() const override { return false; }

 private:
  Solver::Callback callback_;
  const char* role_;
};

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
  if (!hierarchy_) return effective;
  for (const OptionDescription& option : describe_options()) {
    if (effective.get(option.name) == "auto") {
      effective.set(option.name, hierarchy_->options().get(option.name));
    }
  }
  if (options_.krylov == KrylovMethod::automatic) effective.krylov = automatic_method_;
  return effective;
}

bool Solver::notify(const char* stage, int step, double value) const {
  return !monitor_ || !context_.ranks().any(!monitor_(stage, step, value));
}

void Solver::build(const Options& options, bool keep_transfers) {
  hierarchy_.reset();
  report_.levels.clear();
  Options open = options;
  open.krylov = KrylovMethod::automatic;
  hierarchy_ = std::make_unique<Hierarchy>(context_, *matrix_, open, keep_transfers, [&](int level, Count rows) {
    if (!notify("setup", level, static_cast<double>(rows))) {
      throw Error(Status::stopped, "the monitor stopped the setup at level ", level);
    }
  });
  automatic_method_ = hierarchy_->options().krylov;
  report_.levels = hierarchy_->levels();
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
  report_.setup_ms = timed([&] { build(options_, options_.refresh == Refresh::galerkin); });
  setup_phases_ = report_.phases.size();
}

void Solver::refresh() {
  if (!matrix_) throw Error(Status::invalid_input, "the solver needs a setup before a refresh");
  const Refresh kind = options_.refresh == Refresh::automatic ? refresh_policy_.next() : options_.refresh;
  report_.phases.clear();
  report_.setup_ms = timed([&] {
    const bool keep_transfers = kind == Refresh::galerkin || (hierarchy_ && hierarchy_->keeps_transfers());
    if (!hierarchy_ || kind == Refresh::setup || keep_transfers != hierarchy_->keeps_transfers()) {
      return build(options_, keep_transfers);
    }
    // A hierarchy that fails halfway is dropped, and the next refresh builds a new one.
    std::unique_ptr<Hierarchy> hierarchy = std::move(hierarchy_);
    const bool done =
        kind == Refresh::finest ? hierarchy->refresh_finest(*matrix_) : hierarchy->refresh_galerkin(*matrix_);
    hierarchy_ = std::move(hierarchy);
    if (!done) return build(options_, keep_transfers);
    report_.levels = hierarchy_->levels();
    refresh_policy_.note_refresh(kind);
  });
  setup_phases_ = report_.phases.size();
}

void Solver::check_vectors(const Array<double>& input, const Array<double>& output, bool needs_setup) const {
  if (needs_setup && !hierarchy_) throw Error(Status::invalid_input, "the solver needs a successful setup first");
  const Count rows = needs_setup ? hierarchy_->cycle().rows() : input.size();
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
  hierarchy_->cycle().apply_scaled(r, finite_magnitude(context_, r, "the vector r"), z);
}

KrylovResult Solver::attempt(KrylovMethod method, const Array<double>& b, const Array<double>& x,
                             int iterations_so_far) {
  const auto rows = static_cast<Index>(b.size());
  std::unique_ptr<Operator> a;
  if (operator_) {
    a = std::make_unique<CallbackOperator>(context_, rows, operator_, "operator");
  } else {
    a = std::make_unique<MatrixOperator>(context_, *matrix_, options_.provider);
  }
  CallbackOperator callback(context_, rows, preconditioner_, "preconditioner");
  Operator& preconditioner = preconditioner_ ? static_cast<Operator&>(callback) : hierarchy_->cycle();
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
  // Nothing is known of a callback's symmetry.
  if (operator_ || preconditioner_) automatic_method_ = KrylovMethod::gmres;
  for (int iterations = 0;;) {
    const KrylovResult result = attempt(chooses_method ? automatic_method_ : options_.krylov, b, x, iterations);
    if (result.ending != Ending::broke_down && result.ending != Ending::stalled) return result;
    iterations = result.iterations;
    if (!preconditioner_ && options_.precision == Precision::automatic &&
        hierarchy_->options().precision != Precision::full) {
      Options sturdier = hierarchy_->options();
      sturdier.precision = Precision::full;
      build(sturdier, hierarchy_->keeps_transfers());
    } else if (chooses_method && automatic_method_ == KrylovMethod::cg) {
      automatic_method_ = KrylovMethod::gmres;
    } else {
      return result;
    }
    if (!(result.residual < 1)) set_zero(context_, x);
  }
}

void Solver::solve(const Array<double>& b, const Array<double>& x) {
  check_vectors(b, x, !operator_ || !preconditioner_);
  report_.phases.resize(setup_phases_);
  report_.iterations = 0;
  report_.residual = NAN;
  KrylovResult result;
  report_.solve_ms = timed([&] { result = solve_with_fallbacks(b, x); });
  report_.iterations = result.iterations;
  report_.residual = result.residual;
  refresh_policy_.note_solve(result.iterations);
  if (result.ending != Ending::converged) throw failure(result, options_.tolerance);
}

}  // namespace cairn
