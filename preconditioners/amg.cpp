// One cycle of algebraic multigrid, or the smoother of its finest level alone.
#include "amg/defaults/remedies.hpp"
#include "amg/hierarchy.hpp"
#include "amg/solve/smoothers/schedule.hpp"
#include "preconditioners/diagonal_kernels.hpp"
#include "preconditioners/preconditioner.hpp"

namespace cairn {
namespace {

const char* asymmetry_of(const Options& given) {
  if (given.restriction == Restriction::air) return "restriction=air";
  if (given.cycle == CycleShape::f) return "cycle=f";
  return makes_symmetric_cycle(given) ? "" : "a way down that does not mirror the way up";
}

class Amg : public Preconditioner, Operator {
 public:
  explicit Amg(const PreconditionerRequest& request) : Amg(request, request.options) {}
  Amg(const PreconditionerRequest& request, const Options& options)
      : Operator(request.context, request.matrix.diag.rows),
        hierarchy_(request.context, request.matrix, options, request.keep_transfers, request.progress,
                   request.inputs.hints()),
        weighted_(context(), scales_rows() ? rows() : 0),
        asymmetry_(asymmetry_of(options)) {}

  Operator& inverse() override { return scales_rows() ? static_cast<Operator&>(*this) : hierarchy_.cycle(); }
  RoundedSystem* rounded_system(const ParCsr& matrix) override { return hierarchy_.rounded_system(matrix); }
  void apply_scaled(const double* r, double largest, double* z) override {
    hierarchy_.cycle().apply_scaled(scales_rows() ? weighted(r) : r, largest, z);
  }
  void apply_transposed(const double* r, double largest, double* z) override {
    hierarchy_.cycle().apply_transposed(r, largest, z);
    if (scales_rows()) launch(context(), rows(), ScaleEach{hierarchy_.row_weights(), z, z});
  }

  void fill_in_choices(Options& options) const override {
    fill_in(options, hierarchy_.options());
    options.unknowns_per_node = std::max(options.unknowns_per_node, hierarchy_.properties().node_size);
  }
  std::vector<LevelReport> levels() const override { return hierarchy_.levels(); }

  bool refresh(const ParCsr& matrix, Refresh kind) override {
    if (kind == Refresh::finest) return hierarchy_.refresh_finest(matrix);
    return hierarchy_.keeps_transfers() && hierarchy_.refresh_galerkin(matrix);
  }
  bool change_sweeps(const ParCsr& matrix, const Options& options) override {
    return hierarchy_.change_sweeps(matrix, options);
  }

  std::string asymmetry() const override { return asymmetry_; }
  std::optional<Findings> findings() const override {
    const MatrixProperties& matrix = hierarchy_.properties();
    return Findings{matrix.is_callers_and_symmetric(), matrix.closed, matrix.hubs > 0};
  }
  std::vector<Remedy> remedies(const Options& given, const Options& used) const override {
    return cairn::remedies(given, used, hierarchy_.properties(), hierarchy_.hints());
  }
  std::string advice(const Options& used) const override { return advice_for_amg(used, hierarchy_.properties()); }

 private:
  bool scales_rows() const { return hierarchy_.properties().rows_scaled; }
  const double* weighted(const double* r) {
    launch(context(), rows(), ScaleEach{hierarchy_.row_weights(), r, weighted_});
    return weighted_;
  }
  void apply(const double* r, double* z) override { hierarchy_.cycle().apply(weighted(r), z); }

  Hierarchy hierarchy_;
  Array<double> weighted_;
  const char* asymmetry_;
};

class SmootherAlone final : public Amg {
 public:
  explicit SmootherAlone(const PreconditionerRequest& request) : Amg(request, with_one_level(request.options)) {}

  std::vector<Remedy> remedies(const Options& /*given*/, const Options& /*used*/) const override { return {}; }
  std::string advice(const Options& /*used*/) const override { return "try preconditioner=amg"; }

 private:
  static Options with_one_level(Options options) {
    options.max_levels = 1;
    options.coarse_solver = CoarseSolver::smoother;
    return with_settings(options, {{"coarsening", "pmis"},
                                   {"restriction", "transpose"},
                                   {"zero_sums", "rows"},
                                   {"components", "coupled"},
                                   {"row_scaling", "off"}});
  }
};

}  // namespace

const PreconditionerMethod amg_preconditioner = PreconditionerMethod::of<Amg>();
const PreconditionerMethod smoother_preconditioner = PreconditionerMethod::of<SmootherAlone>();

}  // namespace cairn
