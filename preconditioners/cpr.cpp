// The constrained pressure residual preconditioner: the part `pressure` on the pressure system, then `second_stage` on
// what is left. By default those are one AMG cycle and block ILU(0).
//
//   z = P pressure(W r),   z += second_stage(r - A z)
#include "preconditioners/composite.hpp"
#include "reservoir/cpr_kernels.hpp"
#include "reservoir/pressure.hpp"

namespace cairn {
namespace {

class Cpr final : public Composite {
 public:
  explicit Cpr(const PreconditionerRequest& request) : Composite(request) {
    const ParCsr& a = request.matrix;
    if (const auto* weights = request.inputs.find<TallMatrix>("pressure_weights")) callers_weights_ = weights->values;
    const JoinedCsr joined = join(a);
    cells_ = find_cells(joined, request.options);
    const OptionValues blocks = {{"preconditioner", "ilu"}, {"unknowns_per_node", std::to_string(cells_.unknowns)}};
    second_stage_ = &add_part(request, {"second_stage", "unknown", blocks}, a);
    // The pressure weights have scaled the rows.
    const OptionValues scalar = {{"preconditioner", "amg"}, {"row_scaling", "off"}, {"components", "coupled"}};
    pressure_ = &add_part(request, {"pressure", "cell", scalar}, pressure_matrix(a, joined));
    r_p_ = Array<double>(context(), pressure_->rows());
    x_p_ = Array<double>(context(), pressure_->rows());
    rest_ = Array<double>(context(), rows());
  }

  // The weights are always renewed.
  bool refresh(const ParCsr& a, Refresh kind) override {
    pressure_columns_.reset();
    second_stage_->refresh(a, kind);
    pressure_->refresh(pressure_matrix(a, join(a)), kind);
    return true;
  }

  std::string asymmetry() const override { return "preconditioner=cpr"; }
  std::string advice(const Options& /*used*/) const override {
    return "set pressure_unknown, or give pressure weights";
  }

 private:
  CellLayout find_cells(const JoinedCsr& a, const Options& options) const {
    const int unknowns = options.unknowns_per_node;
    if (options.pressure_unknown >= unknowns) {
      throw Error(Status::invalid_input, "pressure_unknown=", *options.pressure_unknown,
                  " must be below unknowns_per_node=", unknowns);
    }
    context().ranks().together([&] {
      if (rows() % unknowns == 0) return;
      throw Error(Status::invalid_input, "unknowns_per_node=", unknowns, " does not divide the ", rows(),
                  " rows of rank ", context().ranks().rank(), ", but CPR needs each node on one rank");
    });
    return {unknowns, options.pressure_unknown ? *options.pressure_unknown : find_pressure(context(), a, unknowns)};
  }

  // Without the caller's weights it takes those of quasi-IMPES.
  ParCsr pressure_matrix(const ParCsr& a, const JoinedCsr& joined) {
    const Phase phase(context().timers(), "pressure matrix");
    weights_ = callers_weights_ ? checked_weights(context(), a, *callers_weights_)
                                : quasi_impes_weights(context(), a.diag, cells_);
    const PressureSystem system = pressure_system(context(), joined, cells_, weights_);
    pressure_columns_.emplace(context(), system.columns, Provider::cairn);
    return system.matrix;
  }

  void run(Application how, const double* r, double* z) override {
    if (how.form == Application::transposed) {
      throw Error(Status::invalid_input, "preconditioner=cpr has no transposed form");
    }
    launch(context(), pressure_->rows(), WeighResidual{cells_.unknowns, weights_, r, r_p_});
    pressure_->run(how, r_p_, x_p_);
    pressure_columns_->apply(x_p_, rest_);
    launch(context(), rows(), TakePressures{cells_, x_p_, r, rest_, z});
    second_stage_->add(how, rest_, z);
  }

  // The options without a part's name read back as the pressure's.
  void fill_in_choices(Options& options) const override {
    fill_in_parts(options, false);
    options.pressure_unknown = cells_.pressure;
    fill_in(options, pressure_->options());
  }

  CellLayout cells_{};
  std::optional<Array<double>> callers_weights_;
  Array<double> weights_, r_p_, x_p_, rest_;
  std::optional<MatrixOperator> pressure_columns_;
  InnerSolver *pressure_, *second_stage_;
};

}  // namespace

const PreconditionerMethod cpr_preconditioner = PreconditionerMethod::of<Cpr>("pressure second_stage");

}  // namespace cairn
