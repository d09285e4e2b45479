#include "reservoir/cpr.hpp"

#include "reservoir/cpr_kernels.hpp"

namespace cairn {
namespace {

// The hierarchy's messages count cells, which the caller would take for rows of A.
template <class Work>
auto on_pressure_matrix(const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (error.status() != Status::invalid_input) throw;
    throw Error(error.status(), "in CPR's pressure matrix, which has a row for each cell: ", error.what());
  }
}

}  // namespace

Cpr::Cpr(Context& context, const ParCsr& a, const Options& options, std::optional<Array<double>> callers_weights,
         bool keep_transfers, const Hierarchy::Progress& progress)
    : Operator(context, a.diag.rows), options_(options), callers_weights_(std::move(callers_weights)) {
  const int unknowns = options.unknowns_per_node;
  if (options.pressure_unknown >= unknowns) {
    throw Error(Status::invalid_input, "pressure_unknown=", *options.pressure_unknown,
                " must be below unknowns_per_node=", unknowns);
  }
  const JoinedCsr joined = join(context, a);
  cells_ = {unknowns, options.pressure_unknown ? *options.pressure_unknown : find_pressure(context, joined, unknowns)};
  const ParCsr pressure = take_values(a, joined);

  Options scalar = options;
  scalar.unknowns_per_node = 1;
  scalar.pressure_unknown = cells_.pressure;
  scalar.row_scaling = RowScaling::off;  // the pressure weights do that
  scalar.components = Components::coupled;
  scalar.krylov = KrylovMethod::gmres;
  hierarchy_ = on_pressure_matrix(
      [&] { return std::make_unique<Hierarchy>(context, pressure, scalar, keep_transfers, progress); });
  r_p_ = Array<double>(context, pressure.diag.rows);
  x_p_ = Array<double>(context, pressure.diag.rows);
  rest_ = Array<double>(context, rows());
}

ParCsr Cpr::take_values(const ParCsr& a, const JoinedCsr& joined) {
  ilu_.reset();
  pressure_columns_.reset();
  ilu_.emplace(context(), a, options_);  // first, since it refuses a cell that is split between ranks
  const Phase phase(context().timers(), "pressure matrix");
  weights_ = callers_weights_ ? checked_weights(context(), a, *callers_weights_)
                              : quasi_impes_weights(context(), a.diag, cells_);
  const PressureSystem system = pressure_system(context(), joined, cells_, weights_);
  pressure_columns_.emplace(context(), system.columns, Provider::cairn);
  return system.matrix;
}

bool Cpr::refresh(const ParCsr& a, Refresh kind) {
  if (kind == Refresh::galerkin && !hierarchy_->keeps_transfers()) return false;
  const ParCsr pressure = take_values(a, join(context(), a));
  return on_pressure_matrix([&] {
    return kind == Refresh::finest ? hierarchy_->refresh_finest(pressure) : hierarchy_->refresh_galerkin(pressure);
  });
}

void Cpr::apply(const double* r, double* z) {
  run_stages(r, z, [&] { hierarchy_->cycle().apply(r_p_, x_p_); });
}

void Cpr::apply_scaled(const double* r, double largest, double* z) {
  run_stages(r, z, [&] { hierarchy_->cycle().apply_scaled(r_p_, largest, x_p_); });
}

void Cpr::run_stages(const double* r, double* z, const std::function<void()>& cycle) {
  launch(context(), static_cast<Index>(r_p_.size()), WeighResidual{cells_.unknowns, weights_, r, r_p_});
  cycle();
  pressure_columns_->apply(x_p_, rest_);
  launch(context(), rows(), TakePressures{cells_, x_p_, r, rest_, z});
  ilu_->add(rest_, z);
}

}  // namespace cairn
