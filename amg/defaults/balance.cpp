#include "amg/defaults/balance.hpp"

#include <array>
#include <cfloat>

#include "amg/defaults/balance_kernels.hpp"
#include "amg/defaults/symmetriser.hpp"

namespace cairn {
namespace {

// Enough to bring a row that is off by a factor of 1e30 within a third.
constexpr int steps = 8;
// A Krylov method soon makes up for fewer rows that are out of scale.
constexpr Count rows_for_each_outlier = 1000;
// Weights that are more alike change nothing. Those that differ by more follow a wind, and not a scaling.
constexpr double least_span = 4, most_span = 1e18;

class Balancer {
 public:
  Balancer(Context& context, const Grid& grid, double typical_size)
      : context_(context), grid_(grid), typical_size_(typical_size), sizes_(context, grid.halo.joined_size()) {
    launch(context, grid.rows(), SizeRows{grid.facts(), sizes_});
    grid.halo.gather(context, sizes_.data());
  }

  std::optional<BalancedRows> symmetrised() const {
    return scaled(symmetrising_weights(context_, grid_, sizes_, typical_size_), least_span, most_span);
  }

  std::optional<BalancedRows> evened_out(bool forced) const {
    const Index rows = grid_.rows();
    const Array<double> outflows(context_, rows);
    const Array<Index> stands_out(context_, rows);
    const Count outliers = context_.ranks().sum(
        reduce(context_, rows, CompareSizes{grid_.a.local.view(), sizes_, outflows, stands_out}, grid_.shape()));
    if (!forced && outliers * rows_for_each_outlier < grid_.a.rows.global_size()) return {};

    const Grid by_columns = transposed(context_, grid_);
    Array<double> weights(context_, by_columns.halo.joined_size());
    Array<double> spare(context_, weights.size());
    // Returns how far off the weights were before it.
    const auto step = [&] {
      by_columns.halo.gather(context_, weights.data());
      const BalanceRows kernel{by_columns.a.local.view(), grid_.diagonals, outflows, stands_out, weights, spare};
      std::swap(weights, spare);
      return context_.ranks().sum(reduce(context_, rows, kernel, by_columns.shape()));
    };
    const auto start = [&](bool equilibrates) {
      launch(context_, rows, StartWeights{sizes_, equilibrates, typical_size_, weights});
      return step();
    };
    // Steps mend only what is local. Jumps in the coefficients speak for the caller's scale, and all else against it.
    const Count as_given = start(false);
    if (!forced && as_given < outliers) return {};
    if (start(true) >= as_given) start(false);
    Count left = 0;
    for (int done = 1; done < steps; ++done) left = step();
    if (!forced && 4 * left > as_given) return {};
    return scaled(weights, 0, DBL_MAX);
  }

 private:
  std::optional<BalancedRows> scaled(const Array<double>& weights, double span_from, double span_to) const {
    const WeightRange own = reduce(context_, grid_.rows(), MeasureWeights{weights, sizes_});
    std::array largest{own.weight.value, own.inverse.value, own.size.value};
    context_.ranks().all_reduce(largest.data(), largest.size(), Communicator::Reduction::max);
    const auto [weight, inverse, size] = largest;
    if (weight == 0 || !(weight * inverse >= span_from && weight * inverse <= span_to)) return {};
    BalancedRows balanced{grid_.a, {context_, grid_.rows()}, weight * inverse};
    Array<double>& values = balanced.a.local.values;
    values = Array<double>(context_, values.size());
    launch(context_, grid_.rows(),
           ScaleRows{grid_.a.local.view(), grid_.magnitudes, weights, weight, size, balanced.weights, values},
           grid_.shape());
    return balanced;
  }

  Context& context_;
  const Grid& grid_;
  double typical_size_;
  Array<double> sizes_;
};

}  // namespace

std::optional<BalancedRows> balance_rows(Context& context, const Grid& grid, const MatrixProperties& matrix,
                                         bool forced) {
  const bool may_symmetrise = !matrix.symmetric && is_scaled_symmetric(context, grid);
  const bool may_have_outliers = forced || matrix.largest_diagonal > 8 * matrix.smallest_diagonal;
  if (!may_symmetrise && !may_have_outliers) return {};
  const Balancer balancer(context, grid, matrix.largest_diagonal);
  std::optional<BalancedRows> balanced = may_symmetrise ? balancer.symmetrised() : std::nullopt;
  return balanced || !may_have_outliers ? balanced : balancer.evened_out(forced);
}

}  // namespace cairn
