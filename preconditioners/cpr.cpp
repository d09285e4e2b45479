#include "reservoir/cpr.hpp"

#include "preconditioners/preconditioner.hpp"

namespace cairn {
namespace {

class CprPreconditioner final : public Preconditioner {
 public:
  explicit CprPreconditioner(const PreconditionerRequest& request)
      : cpr_(request.context, request.matrix, request.options, request.pressure_weights, request.keep_transfers,
             request.progress) {}

  Operator& inverse() override { return cpr_; }
  void apply_scaled(const double* r, double largest, double* z) override { cpr_.apply_scaled(r, largest, z); }
  void apply_transposed(const double* /*r*/, double /*largest*/, double* /*z*/) override {
    throw Error(Status::invalid_input, "preconditioner=cpr has no transposed form");
  }

  void fill_in_choices(Options& options) const override { fill_in(options, cpr_.hierarchy().options()); }
  std::vector<LevelReport> levels() const override { return cpr_.hierarchy().levels(); }
  bool refresh(const ParCsr& matrix, Refresh kind) override { return cpr_.refresh(matrix, kind); }

 private:
  Cpr cpr_;
};

}  // namespace

std::unique_ptr<Preconditioner> make_cpr(const PreconditionerRequest& request) {
  return std::make_unique<CprPreconditioner>(request);
}

}  // namespace cairn
