#include "amg/defaults.hpp"
#include "solver/preconditioner.hpp"

namespace cairn {
namespace {

class Amg final : public Preconditioner {
 public:
  explicit Amg(const PreconditionerRequest& request)
      : hierarchy_(request.context, request.matrix, request.options, request.keep_transfers, request.progress,
                   request.hints) {}

  Operator& inverse() override { return hierarchy_.cycle(); }
  void apply_scaled(const double* r, double largest, double* z) override {
    hierarchy_.cycle().apply_scaled(r, largest, z);
  }
  void apply_transposed(const double* r, double largest, double* z) override {
    hierarchy_.cycle().apply_transposed(r, largest, z);
  }

  void fill_in_choices(Options& options) const override { fill_in(options, hierarchy_.options()); }
  std::vector<LevelReport> levels() const override { return hierarchy_.levels(); }

  bool refresh(const ParCsr& matrix, Refresh kind) override {
    if (kind == Refresh::finest) return hierarchy_.refresh_finest(matrix);
    return hierarchy_.keeps_transfers() && hierarchy_.refresh_galerkin(matrix);
  }

  std::optional<Options> sturdier(const Options& given) const override {
    return sturdier_options(given, hierarchy_.options());
  }

 private:
  Hierarchy hierarchy_;
};

}  // namespace

std::unique_ptr<Preconditioner> make_amg(const PreconditionerRequest& request) {
  return std::make_unique<Amg>(request);
}

}  // namespace cairn
