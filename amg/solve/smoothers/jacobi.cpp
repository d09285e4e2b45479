// M is diagonal, and M^-1 is
//   jacobi                 a_ii
//   l1_jacobi, chebyshev   the sum of |a_ij|, with the sign of a_ii
//   spai0                  the sum of a_ij^2 over a_ii, which makes I - M A least in the Frobenius norm
#include "amg/solve/smoothers/diagonal.hpp"

namespace cairn {
namespace {

DiagonalRule rule_of(const SmootherSettings& settings) {
  if (settings.uses_l1()) return {1, 1, 0};
  return {0, 0, settings.kind == Smoother::spai0 ? 1.0 : 0.0};
}

template <class Real>
class Jacobi final : public Relaxer<Real> {
 public:
  Jacobi(const RelaxerInput& input, LevelMatrix<Real>& a) : inverses_(input, rule_of(input.settings), a) {}
  explicit Jacobi(InverseDiagonals<Real> inverses) : inverses_(std::move(inverses)) {}

  void relax(Context& context, const LevelMatrix<Real>& a, const Step& step, Iterate<Real>& iterate) const override {
    const Relaxation<Real> relaxation{a.view(), inverses_[step.part], static_cast<Real>(step.weight), iterate.b,
                                      iterate.x};
    a.halo.gather_and_launch(context, a.halo.joined(iterate.x), Sweep<Real>{relaxation, iterate.spare},
                             a.couplings.shape());
    std::swap(iterate.x, iterate.spare);
  }
  const Array<Real>* diagonal(Part part) const override { return &inverses_[part]; }
  bool is_block_diagonal() const override { return true; }
  RelaxerPointer<double> twin(const TwinRequest& request) const override {
    return std::make_unique<Jacobi<double>>(InverseDiagonals<double>(request, inverses_));
  }
  double bytes() const override { return inverses_.bytes(); }

 private:
  InverseDiagonals<Real> inverses_;
};

}  // namespace

template <class Real>
RelaxerPointer<Real> make_jacobi(const RelaxerInput& input, LevelMatrix<Real>& a) {
  return std::make_unique<Jacobi<Real>>(input, a);
}
template RelaxerPointer<float> make_jacobi(const RelaxerInput&, LevelMatrix<float>&);
template RelaxerPointer<double> make_jacobi(const RelaxerInput&, LevelMatrix<double>&);

}  // namespace cairn
