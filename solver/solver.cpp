#include "solver/solver.hpp"

#include <chrono>

#include "parcsr/vector.hpp"
#include "solver/hints.hpp"
#include "utilities/agreement.hpp"

namespace cairn {

// Returns the milliseconds until the stream has finished the work, and adds its phases to the report.
double Solver::timed(const std::function<void()>& work) {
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
  if (preconditioner_) preconditioner_->fill_in_choices(effective);
  if (preconditioner_ || (operator_ && callers_preconditioner_)) effective.krylov = method();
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

void Solver::set_null_space(const std::vector<Array<double>>& vectors) {
  require_agreement(context_.ranks(), static_cast<int>(vectors.size()), "the number of null-space vectors");
  std::vector<Array<double>> copies;
  context_.ranks().together([&] {
    for (const Array<double>& vector : vectors) copies.push_back(clone(context_, vector));
  });
  null_space_ = std::move(copies);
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
  auto made = make_preconditioner({context_, *matrix_, open, hints_, pressure_weights_, keep_transfers_, progress});
  context_.ranks().meet();  // all ranks keep it, or none
  preconditioner_ = std::move(made);
  asymmetry_ = asymmetry(open);
  preconditioner_->fill_in_choices(open);
  automatic_method_ = asymmetry_ != nullptr ? KrylovMethod::gmres : open.krylov;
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
    context_.ranks().meet();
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

void Solver::apply(const Array<double>& r, const Array<double>& z, bool transposed) {
  check_vectors(r, z, true);
  refresh_policy_.note_apply();
  context_.timers().enable(false);
  const double largest = finite_magnitude(context_, r, "the vector r");
  if (transposed) return preconditioner_->apply_transposed(r, largest, z);
  preconditioner_->apply_scaled(r, largest, z);
}

}  // namespace cairn
