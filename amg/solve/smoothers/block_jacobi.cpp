// M is the inverse of A's diagonal blocks, one for each node.
#include "amg/solve/smoothers/block_jacobi_kernels.hpp"
#include "amg/solve/smoothers/relaxer.hpp"
#include "amg/solve/twin_kernels.hpp"

namespace cairn {
namespace {

template <class Real>
class BlockJacobi final : public Relaxer<Real> {
 public:
  BlockJacobi(const RelaxerInput& input, const LevelMatrix<Real>& /*a*/)
      : values_(input.context, Count{input.grid.rows()} * input.rows_per_node),
        inverse_{values_, input.grid.rows(), input.rows_per_node,
                 static_cast<int>(input.grid.a.rows.first() % input.rows_per_node)} {
    if (inverse_.rows == 0) return;
    launch(input.context, inverse_.blocks(),
           InvertBlocks<Real>{input.grid.plain(input.context).local.view(), input.scale, inverse_},
           InvertBlocks<Real>::shape(inverse_.size));
  }
  template <class Other>
  BlockJacobi(const TwinRequest& request, const BlockDiagonal<Other>& other)
      : values_(request.context, Count{other.rows} * other.size), inverse_{values_, other.rows, other.size, other.cut} {
    launch(request.context, other.rows, CopyBlocks<Other>{other, inverse_, request.transposed});
  }

  void relax(Context& context, const LevelMatrix<Real>& a, const Step& step, Iterate<Real>& iterate) const override {
    const Real* const residual = residual_of(context, a, iterate);
    launch(context, a.rows(), AddBlockProduct<Real>{inverse_, static_cast<Real>(step.weight), residual, iterate.x});
  }
  RelaxerPointer<double> twin(const TwinRequest& request) const override {
    return std::make_unique<BlockJacobi<double>>(request, inverse_);
  }
  BlockDiagonal<Real> blocks(const LevelMatrix<Real>& /*a*/) const override { return inverse_; }
  bool is_block_diagonal() const override { return true; }
  double bytes() const override { return static_cast<double>(values_.bytes()); }

 private:
  Array<Real> values_;
  BlockDiagonal<Real> inverse_;
};

// The eigenvalues have the mean 1.
std::optional<double> bound(const SmootherSettings& /*settings*/, const SpectrumEstimate& estimate) {
  return std::max(estimate(), 1.0);
}

}  // namespace

const SmootherMethod block_jacobi_smoother = SmootherMethod::of<BlockJacobi>(SmootherMethod::needs_nodes, bound);

}  // namespace cairn
