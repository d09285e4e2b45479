#include "solver/solver.hpp"

#include <chrono>

#include "parcsr/vector.hpp"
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

// What shapes the preconditioner reads back as it was at the setup.
Options Solver::effective_options() const {
  Options effective = options_;
  if (preconditioner_) {
    static_cast<SetupOptions&>(effective) = built_with_;
    static_cast<CycleOptions&>(effective) = built_with_;
    static_cast<CompositeOptions&>(effective) = built_with_;
    effective.nested = built_with_.nested;
    effective = preconditioner_->with_choices(effective);
  }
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

std::unique_ptr<Preconditioner> Solver::make(const Options& options) {
  const auto progress = [&](int level, Count rows) {
    if (!notify("setup", level, static_cast<double>(rows))) {
      throw Error(Status::stopped, "the monitor stopped the setup at level ", level);
    }
  };
  const RowSample sample(context_, *matrix_);
  const bool needs_symmetry = needs_symmetric_preconditioner(options_.krylov);
  auto made = Preconditioner::create({context_, *matrix_, options, inputs_, keep_transfers_, needs_symmetry, progress});
  context_.ranks().meet();  // all ranks keep it, or none
  samples_ = {sample, sample};
  return made;
}

void Solver::adopt(std::unique_ptr<Preconditioner> made, const Options& options) {
  hold(std::move(made), Refresh::setup);
  built_with_ = options_;
  Options open = options;
  open.restart.reset();
  automatic_ = preconditioner_->with_choices(open);
  const bool unsymmetric = needs_symmetric_preconditioner(automatic_.krylov) && !preconditioner_->asymmetry().empty();
  if (unsymmetric || lessons_.leaves_cg) automatic_.krylov = KrylovMethod::gmres;
}

void Solver::take_back(std::unique_ptr<Preconditioner> changed, Refresh as) {
  context_.ranks().meet();  // all ranks keep it, or none
  hold(std::move(changed), as);
}

void Solver::hold(std::unique_ptr<Preconditioner> preconditioner, Refresh as) {
  preconditioner_ = std::move(preconditioner);
  report_.levels = preconditioner_->levels();
  refresh_policy_.note_refresh(as);
}

void Solver::forget_floating_parts() {
  floating_parts_.reset();
  values_of_parts_ = {};
}

void Solver::build() {
  preconditioner_.reset();
  samples_ = {};
  report_.levels.clear();
  Options open = with_settings(options_, lessons_.settings);
  open.krylov = KrylovMethod::automatic;
  if (lessons_.solves_directly) open.preconditioner = PreconditionerKind::direct;
  adopt(make(open), open);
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
  lessons_ = {};
  forget_floating_parts();
  keep_transfers_ = options_.refresh == Refresh::galerkin;
  report_.setup_ms = timed([&] { build(); });
  setup_phases_ = report_.phases.size();
}

Refresh Solver::choose_refresh(const RowSample& latest, const Samples& former) const {
  if (options_.refresh != Refresh::automatic) return options_.refresh;
  const auto is_current = [&](const RowSample& sample) { return sample.is_current(context_, *matrix_); };
  if (is_current(former.at_galerkin) && is_current(former.at_setup)) return Refresh::finest;
  const Drift of_interpolation = latest.drift_since(context_, former.at_setup);
  return refresh_policy_.next(of_interpolation, latest.drift_since(context_, former.at_galerkin));
}

void Solver::refresh() {
  if (!matrix_) throw Error(Status::invalid_input, "the solver needs a setup before a refresh");
  report_.phases.clear();
  report_.setup_ms = timed([&] {
    // A preconditioner that fails halfway is dropped, and the next refresh builds a new one.
    std::unique_ptr<Preconditioner> kept = std::move(preconditioner_);
    const Samples former = std::exchange(samples_, {});
    forget_floating_parts();
    const RowSample latest(context_, *matrix_);
    const Refresh kind = choose_refresh(latest, former);
    if (kind == Refresh::galerkin) keep_transfers_ = true;
    if (!kept || kind == Refresh::setup || !kept->refresh(*matrix_, kind)) {
      kept.reset();
      return build();
    }
    take_back(std::move(kept), kind);
    samples_ = {former.at_setup, kind == Refresh::galerkin ? latest : former.at_galerkin};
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

// A cycle magnifies null vectors most of all, so the rounding of a b would keep a caller's CG from its tolerance. They
// are damped and not removed, since the caller's own operator need not be singular.
void Solver::apply(const Array<double>& r, const Array<double>& z, bool transposed) {
  constexpr double damping = 1e-3;
  check_vectors(r, z, true);
  refresh_policy_.note_apply();
  context_.timers().enable(false);
  const double largest = finite_magnitude(context_, r, "the vector r");
  const FloatingParts* const parts = floating_parts();
  const Array<double> operand = parts != nullptr ? clone(context_, r) : r;
  if (parts != nullptr) parts->scale_in(operand, damping);
  if (transposed) {
    preconditioner_->apply_transposed(operand, largest, z);
  } else {
    preconditioner_->apply_scaled(operand, largest, z);
  }
  if (parts != nullptr) parts->scale_in(z, damping);
}

}  // namespace cairn
