// Multicolour Gauss-Seidel: M = (D + w L)^-1, where L couples a row to the rank's rows of earlier colours, or of later
// ones on the way back. A colour is one launch.
#include "amg/solve/smoothers/colouring.hpp"
#include "amg/solve/smoothers/diagonal.hpp"
#include "amg/solve/smoothers/gauss_seidel_kernels.hpp"

namespace cairn {
namespace {

template <class Real>
class GaussSeidel final : public Relaxer<Real> {
 public:
  GaussSeidel(const RelaxerInput& input, LevelMatrix<Real>& a)
      : inverses_(input, hybrid_diagonal, a),
        colouring_(colour_rows(input.context, input.grid.plain(input.context).local, input.grid.a.rows.first(),
                               input.is_coarse)) {}
  GaussSeidel(InverseDiagonals<Real> inverses, Colouring colouring)
      : inverses_(std::move(inverses)), colouring_(std::move(colouring)) {}

  void relax(Context& context, const LevelMatrix<Real>& a, const Step& step, Iterate<Real>& iterate) const override {
    if (iterate.zero) {
      set_zero(context, Array<Real>::borrow(iterate.x + a.rows(), a.halo.ghosts()));
    } else {
      a.halo.gather(context, iterate.x);
    }
    const Relaxation<Real> relaxation{a.view(), inverses_[step.part], static_cast<Real>(step.weight), iterate.b,
                                      iterate.x};
    const std::size_t count = colouring_.colours.size();
    for (std::size_t k = 0; k < count; ++k) {
      const auto [places, coarse] = colouring_.colours[step.backward ? count - 1 - k : k];
      if (coarse != (step.part == Part::coarse)) continue;
      launch(context, places.size(), RelaxColour<Real>{relaxation, colouring_.rows.data() + places.first, iterate.x},
             a.couplings.shape());
    }
  }
  RelaxerPointer<double> twin(const TwinRequest& request) const override {
    return std::make_unique<GaussSeidel<double>>(InverseDiagonals<double>(request, inverses_), colouring_);
  }
  double bytes() const override { return inverses_.bytes() + static_cast<double>(colouring_.rows.bytes()); }

 private:
  InverseDiagonals<Real> inverses_;
  Colouring colouring_;
};

}  // namespace

const SmootherMethod gauss_seidel_smoother =
    SmootherMethod::of<GaussSeidel>(SmootherMethod::directed | SmootherMethod::takes_parts);

}  // namespace cairn
