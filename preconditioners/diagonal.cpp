// M is the inverse of A's diagonal, or the identity.
#include "device/launch.hpp"
#include "parcsr/symmetry.hpp"
#include "preconditioners/diagonal_kernels.hpp"
#include "preconditioners/preconditioner.hpp"

namespace cairn {
namespace {

template <bool identity>
class DiagonalScaling final : public Preconditioner, Operator {
 public:
  explicit DiagonalScaling(const PreconditionerRequest& request)
      : Operator(request.context, request.matrix.diag.rows),
        symmetric_(is_symmetric(request.context, join(request.matrix))) {
    if (identity) return;
    Context& context = request.context;
    const ParCsr& a = request.matrix;
    context.ranks().together([&] {
      inverses_ = Array<double>(context, rows());
      const FirstIndex zero = reduce(context, rows(), InvertDiagonal{a.diag.view(), inverses_});
      if (zero.found()) {
        throw Error(Status::invalid_input, "the diagonal entry of row ", a.rows.first() + zero.index,
                    " (counting from 0) is zero or missing; preconditioner=jacobi needs a nonzero diagonal");
      }
    });
  }

  Operator& inverse() override { return *this; }
  void apply_transposed(const double* r, double /*largest*/, double* z) override { apply(r, z); }
  void fill_in_choices(Options& options) const override { choose_krylov(options, symmetric_); }

 private:
  void apply(const double* r, double* z) override {
    if (inverses_.empty()) return copy(context(), r, rows(), z);
    launch(context(), rows(), ScaleEach{inverses_, r, z});
  }

  bool symmetric_;
  Array<double> inverses_;
};

}  // namespace

const PreconditionerMethod jacobi_preconditioner = PreconditionerMethod::of<DiagonalScaling<false>>();
const PreconditionerMethod none_preconditioner = PreconditionerMethod::of<DiagonalScaling<true>>();

}  // namespace cairn
