// A direct solve for any matrix, whose errors GMRES mends. LDL^T does not pivot, so it takes A itself only if that is
// symmetric and has a diagonal. Otherwise M = (B^T B)^-1 B^T W, where B = W A has rows of the magnitude 1.
#include "amg/setup/grid.hpp"
#include "parcsr/operators/ldlt_operator.hpp"
#include "parcsr/operators/matrix_operator.hpp"
#include "parcsr/products/operations.hpp"
#include "parcsr/symmetry.hpp"
#include "preconditioners/direct_kernels.hpp"
#include "preconditioners/preconditioner.hpp"

namespace cairn {
namespace {

class DirectInverse final : public Preconditioner, Operator {
 public:
  explicit DirectInverse(const PreconditionerRequest& request) : Operator(request.context, request.matrix.diag.rows) {
    Context& context = request.context;
    const Grid grid = make_grid(context, join(request.matrix));
    const bool has_diagonal = !context.ranks().any(reduce(context, rows(), CountZeroDiagonals{grid.diagonals}) > 0);
    factors_.emplace(context, has_diagonal && is_symmetric(context, grid.a) ? grid.a : normal_equations(grid),
                     ldlt::Flaws::tolerate);
  }

  Operator& inverse() override { return *this; }
  void apply_transposed(const double* r, double /*largest*/, double* z) override {
    if (!to_normal_) return factors_->apply(r, z);
    const Array<double> solved(context(), rows());
    factors_->apply(r, solved);
    multiply(context(), from_normal_, solved, z);
  }
  void fill_in_choices(Options& options) const override { choose_krylov(options, false); }
  std::string advice(const Options& /*used*/) const override {
    return "the matrix is nearly singular, since a direct solve failed too";
  }

 private:
  JoinedCsr normal_equations(const Grid& grid) {
    JoinedCsr once = grid.a, twice = grid.a;
    once.local.values = Array<double>(context(), grid.a.local.values.size());
    twice.local.values = Array<double>(context(), grid.a.local.values.size());
    launch(context(), rows(),
           EquilibrateRows{grid.a.local.view(), grid.magnitudes, once.local.values, twice.local.values});
    from_normal_ = split(context(), twice);
    to_normal_.emplace(context(), split(context(), transpose(context(), twice)), Provider::cairn);
    return multiply(context(), transpose(context(), once), once);
  }

  void apply(const double* r, double* z) override {
    if (to_normal_) to_normal_->apply(r, z);
    factors_->apply(to_normal_ ? z : r, z);
  }

  std::optional<MatrixOperator> to_normal_;
  ParCsr from_normal_;  // its transpose
  std::optional<LdltOperator> factors_;
};

}  // namespace

const PreconditionerMethod direct_preconditioner = PreconditionerMethod::of<DirectInverse>();

}  // namespace cairn
