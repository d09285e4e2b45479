#include "preconditioners/diagonal_kernels.hpp"
#include "preconditioners/preconditioner.hpp"

namespace cairn {
namespace {

class Amg final : public Preconditioner, Operator {
 public:
  explicit Amg(const PreconditionerRequest& request)
      : Operator(request.context, request.matrix.diag.rows),
        hierarchy_(request.context, request.matrix, request.options, request.keep_transfers, request.progress,
                   request.hints),
        weighted_(context(), scales_rows() ? rows() : 0) {}

  Operator& inverse() override { return scales_rows() ? static_cast<Operator&>(*this) : hierarchy_.cycle(); }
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

  const MatrixProperties* properties() const override { return &hierarchy_.properties(); }

 private:
  bool scales_rows() const { return hierarchy_.properties().rows_scaled; }
  const double* weighted(const double* r) {
    launch(context(), rows(), ScaleEach{hierarchy_.row_weights(), r, weighted_});
    return weighted_;
  }
  void apply(const double* r, double* z) override { hierarchy_.cycle().apply(weighted(r), z); }

  Hierarchy hierarchy_;
  Array<double> weighted_;
};

}  // namespace

std::unique_ptr<Preconditioner> make_amg(const PreconditionerRequest& request) {
  return std::make_unique<Amg>(request);
}

}  // namespace cairn
