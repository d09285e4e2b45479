// M is the inverse of A's diagonal, or the identity.
#include "device/launch.hpp"
#include "parcsr/symmetry.hpp"
#include "preconditioners/diagonal_kernels.hpp"
#include "preconditioners/preconditioner.hpp"

namespace cairn {
namespace {

class DiagonalScaling final : public Preconditioner, Operator {
 public:
  DiagonalScaling(Context& context, const ParCsr& a, bool identity)
      : Operator(context, a.diag.rows), symmetric_(is_symmetric(context, join(context, a))) {
    if (identity) return;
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

std::unique_ptr<Preconditioner> make_diagonal(const PreconditionerRequest& request) {
  return std::make_unique<DiagonalScaling>(request.context, request.matrix,
                                           request.options.preconditioner == PreconditionerKind::none);
}

}  // namespace cairn
