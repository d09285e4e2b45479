#include "parcsr/operators/ldlt_operator.hpp"
#include "preconditioners/preconditioner.hpp"

namespace cairn {
namespace {

class Direct final : public Preconditioner {
 public:
  Direct(Context& context, const ParCsr& matrix) : inverse_(context, join(context, matrix)) { note_signs(); }

  Operator& inverse() override { return inverse_; }
  void apply_transposed(const double* r, double /*largest*/, double* z) override { inverse_.apply(r, z); }
  void fill_in_choices(Options& options) const override { choose_krylov(options, definite_); }

  bool refresh(const ParCsr& matrix, Refresh /*kind*/) override {
    inverse_.refactor(join(inverse_.context(), matrix));
    note_signs();
    return true;
  }

 private:
  void note_signs() {
    const Count negative = inverse_.negative_pivots();
    definite_ = !inverse_.context().ranks().any(negative > 0 && negative < inverse_.structure().size());
  }

  LdltOperator inverse_;
  bool definite_ = true;
};

}  // namespace

std::unique_ptr<Preconditioner> make_ldlt(const PreconditionerRequest& request) {
  return std::make_unique<Direct>(request.context, request.matrix);
}

}  // namespace cairn
