// M is diagonal, and M^-1 is
//   jacobi                 a_ii
//   l1_jacobi, chebyshev   the sum of |a_ij|, with the sign of a_ii
//   spai0                  the sum of a_ij^2 over a_ii, which makes I - M A least in the Frobenius norm
#include <algorithm>

#include "amg/solve/smoothers/diagonal.hpp"

namespace cairn {
namespace {

template <class Real>
class Jacobi : public Relaxer<Real> {
 public:
  Jacobi(const RelaxerInput& input, LevelMatrix<Real>& a, DiagonalRule rule = {0, 0, 0}) : inverses_(input, rule, a) {}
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

template <class Real>
struct L1Jacobi final : Jacobi<Real> {
  L1Jacobi(const RelaxerInput& input, LevelMatrix<Real>& a) : Jacobi<Real>(input, a, {1, 1, 0}) {}
};

template <class Real>
struct Spai0 final : Jacobi<Real> {
  Spai0(const RelaxerInput& input, LevelMatrix<Real>& a) : Jacobi<Real>(input, a, {0, 0, 1}) {}
};

// Relaxation by parts is to solve for a part, and not only to smooth, so it is damped only where it must be.
// With M the inverse of the diagonal, the eigenvalues have the mean 1.
std::optional<double> bound_of_jacobi(const SmootherSettings& settings, const SpectrumEstimate& estimate) {
  return settings.symmetric || !settings.by_parts() ? std::optional(std::max(estimate(), 1.0)) : std::nullopt;
}

// The bound 1 always holds, and an estimate saves less than it costs.
std::optional<double> bound_of_l1_jacobi(const SmootherSettings& settings, const SpectrumEstimate& /*estimate*/) {
  return settings.by_parts() ? std::nullopt : std::optional(1.0);
}

std::optional<double> bound_of_chebyshev(const SmootherSettings& settings, const SpectrumEstimate& estimate) {
  const double bound = settings.symmetric ? estimate() : 1;
  return bound > 0 ? std::min(bound, 1.0) : 1;
}

std::optional<double> bound_of_spai0(const SmootherSettings& settings, const SpectrumEstimate& estimate) {
  const double bound = settings.symmetric ? estimate() : 0;
  return bound > 2 ? std::optional(bound) : std::nullopt;
}

using Method = SmootherMethod;

}  // namespace

const Method jacobi_smoother = Method::of<Jacobi>(Method::takes_parts, bound_of_jacobi);
const Method l1_jacobi_smoother = Method::of<L1Jacobi>(Method::takes_parts | Method::uses_l1, bound_of_l1_jacobi);
const Method chebyshev_smoother = Method::of<L1Jacobi>(Method::is_polynomial | Method::uses_l1, bound_of_chebyshev);
const Method spai0_smoother = Method::of<Spai0>(Method::takes_parts, bound_of_spai0);

}  // namespace cairn
