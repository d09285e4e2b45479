#include "parcsr/operators/rank_ilu.hpp"
#include "parcsr/products/operations.hpp"
#include "parcsr/symmetry.hpp"
#include "preconditioners/preconditioner.hpp"

namespace cairn {
namespace {

class IluPreconditioner final : public Preconditioner {
 public:
  explicit IluPreconditioner(const PreconditionerRequest& request)
      : symmetric_(is_symmetric(request.context, join(request.matrix))),
        ilu_(request.context, request.matrix, request.options),
        matrix_(request.matrix),
        options_(request.options) {}

  Operator& inverse() override { return ilu_; }
  // The factors of the transpose are the transposed factors.
  void apply_transposed(const double* r, double /*largest*/, double* z) override {
    Context& context = ilu_.context();
    if (!transposed_) transposed_.emplace(context, split(context, transpose(context, join(matrix_))), options_);
    transposed_->apply(r, z);
  }
  bool try_to_add(const double* r, double* z) override {
    ilu_.add(r, z);
    return true;
  }
  void fill_in_choices(Options& options) const override { choose_krylov(options, symmetric_); }

 private:
  bool symmetric_;
  RankIlu ilu_;
  ParCsr matrix_;
  Options options_;
  std::optional<RankIlu> transposed_;
};

}  // namespace

const PreconditionerMethod ilu_preconditioner = PreconditionerMethod::of<IluPreconditioner>();

}  // namespace cairn
