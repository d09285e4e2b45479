// Gauss-Seidel in the rows' own order, with one Jacobi iteration for its triangular solve: M = D^-1 - D^-1 L D^-1, with
// U in the place of L on the way back.
#include "amg/solve/smoothers/diagonal.hpp"
#include "amg/solve/smoothers/gauss_seidel_kernels.hpp"

namespace cairn {
namespace {

template <class Real>
class TwoStageGaussSeidel final : public Relaxer<Real> {
 public:
  TwoStageGaussSeidel(const RelaxerInput& input, LevelMatrix<Real>& a) : inverses_(input, hybrid_diagonal, a) {}
  explicit TwoStageGaussSeidel(InverseDiagonals<Real> inverses) : inverses_(std::move(inverses)) {}

  void relax(Context& context, const LevelMatrix<Real>& a, const Step& step, Iterate<Real>& iterate) const override {
    const Real* const residual = residual_of(context, a, iterate);
    launch(context, a.rows(),
           SecondStage<Real>{a.couplings.view(), a.rows(), step.backward, inverses_[step.part],
                             static_cast<Real>(step.weight), residual, iterate.x},
           a.couplings.shape());
  }
  RelaxerPointer<double> twin(const TwinRequest& request) const override {
    return std::make_unique<TwoStageGaussSeidel<double>>(InverseDiagonals<double>(request, inverses_));
  }
  double bytes() const override { return inverses_.bytes(); }

 private:
  InverseDiagonals<Real> inverses_;
};

}  // namespace

const SmootherMethod two_stage_gauss_seidel_smoother =
    SmootherMethod::of<TwoStageGaussSeidel>(SmootherMethod::directed | SmootherMethod::takes_parts);

}  // namespace cairn
