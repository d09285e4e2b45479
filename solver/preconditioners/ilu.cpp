#include "parcsr/symmetry.hpp"
#include "reservoir/rank_ilu.hpp"
#include "solver/preconditioner.hpp"

namespace cairn {
namespace {

class IluPreconditioner final : public Preconditioner {
 public:
  explicit IluPreconditioner(const PreconditionerRequest& request)
      : symmetric_(is_symmetric(request.context, join(request.context, request.matrix))),
        ilu_(request.context, request.matrix, request.options) {}

  Operator& inverse() override { return ilu_; }
  void fill_in_choices(Options& options) const override { choose_krylov(options, symmetric_); }

 private:
  bool symmetric_;
  RankIlu ilu_;
};

}  // namespace

std::unique_ptr<Preconditioner> make_ilu(const PreconditionerRequest& request) {
  return std::make_unique<IluPreconditioner>(request);
}

}  // namespace cairn
