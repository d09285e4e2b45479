#include "solver/drift.hpp"

#include <array>
#include <cmath>

#include "device/launch.hpp"

namespace cairn {

RowSample::RowSample(Context& context, const ParCsr& matrix) : values_(matrix.diag.values) {
  constexpr Index samples = 1024;
  const Index stride = larger(1, matrix.diag.rows / samples);
  prints_ = Array<RowPrint>(context, matrix.diag.rows / stride);
  launch(context, static_cast<Index>(prints_.size()),
         PrintRows{matrix.diag.view(), matrix.offd.view(), matrix.has_ghosts(), stride, prints_}, {8});
}

Drift RowSample::drift_since(Context& context, const RowSample& former) const {
  const auto count = static_cast<Index>(std::min(prints_.size(), former.prints_.size()));
  const PrintChanges own = reduce(context, count, ComparePrints{former.prints_, prints_});
  std::array sums{own.growth, own.square_growth, own.dominance, static_cast<double>(count)};
  context.ranks().all_reduce(sums.data(), sums.size(), Communicator::Reduction::sum);
  const auto [growth, square_growth, dominance, samples] = sums;
  if (samples == 0) return {};
  const double variance = square_growth / samples - (growth / samples) * (growth / samples);
  return {std::sqrt(square_growth / samples), std::sqrt(std::max(0.0, variance)), dominance / samples};
}

bool RowSample::is_current(Context& context, const ParCsr& matrix) const {
  return !context.ranks().any(matrix.has_other_values(values_));
}

}  // namespace cairn
