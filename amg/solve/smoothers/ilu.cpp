// M is the inverse of the block ILU(0) factors of each rank's own rows, with a block for each node where that fits.
#include <optional>

#include "amg/solve/smoothers/relaxer.hpp"
#include "sparse/ilu/ilu.hpp"

namespace cairn {
namespace {

IluSettings settings_of(const RelaxerInput& input) {
  const Partition& rows = input.grid.a.rows;
  const bool whole_nodes = rows.first() % input.rows_per_node == 0 && rows.end() % input.rows_per_node == 0;
  return {whole_nodes ? input.rows_per_node : 1, input.settings.ilu_iterations, input.scale, rows.first()};
}

template <class Real>
class IluSmoother final : public Relaxer<Real> {
 public:
  IluSmoother(const RelaxerInput& input, const LevelMatrix<Real>& /*a*/)
      : IluSmoother(input.context, input.grid.plain(input.context).local, settings_of(input)) {}
  IluSmoother(Context& context, const Csr& a, const IluSettings& settings) : settings_(settings) {
    context.ranks().together([&] { factors_.emplace(context, a, settings); });
  }

  void relax(Context& context, const LevelMatrix<Real>& a, const Step& step, Iterate<Real>& iterate) const override {
    factors_->add_solution(context, residual_of(context, a, iterate), static_cast<Real>(step.weight), iterate.x);
  }
  // It factors the twin's own matrix. The factors of a transpose are the transposed factors.
  RelaxerPointer<double> twin(const TwinRequest& request) const override {
    IluSettings scaled_already = settings_;
    scaled_already.scale = 1;
    return std::make_unique<IluSmoother<double>>(request.context, request.entries(), scaled_already);
  }
  bool equals_its_twin() const override { return false; }  // whose pattern lacks the stored zeros
  double bytes() const override { return static_cast<double>(factors_->bytes()); }

 private:
  IluSettings settings_;
  std::optional<Ilu<Real>> factors_;
};

}  // namespace

const SmootherMethod ilu_smoother = SmootherMethod::of<IluSmoother>(0);

}  // namespace cairn
