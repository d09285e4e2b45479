#include "parcsr/operators/ldlt_operator.hpp"
#include "preconditioners/preconditioner.hpp"

namespace cairn {
namespace {

class Direct final : public Preconditioner {
 public:
  explicit Direct(const PreconditionerRequest& request) : inverse_(request.context, join(request.matrix)) {
    note_signs();
  }

  Operator& inverse() override { return inverse_; }
  void apply_transposed(const double* r, double /*largest*/, double* z) override { inverse_.apply(r, z); }
  void fill_in_choices(Options& options) const override { choose_krylov(options, definite_); }

  bool refresh(const ParCsr& matrix, Refresh /*kind*/) override {
    inverse_.refactor(join(matrix));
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

const PreconditionerMethod ldlt_preconditioner = PreconditionerMethod::of<Direct>();

}  // namespace cairn
