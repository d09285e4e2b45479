#include "amg/solve/smoothers/spectrum.hpp"

#include <cmath>
#include <vector>

#include "amg/solve/smoothers/spectrum_kernels.hpp"
#include "parcsr/vector.hpp"

namespace cairn {
namespace {

struct TridiagonalRow {
  double diagonal, left_squared;
};

// By bisection: a shift lies above all eigenvalues if it leaves every pivot negative.
double largest_eigenvalue(const std::vector<TridiagonalRow>& rows) {
  const auto above_all = [&](double shift) {
    double pivot = -1;
    for (const TridiagonalRow& row : rows) {
      pivot = row.diagonal - shift - row.left_squared / pivot;
      if (pivot >= 0) return false;
    }
    return true;
  };
  double low = 0;
  double high = 0;
  for (const TridiagonalRow& row : rows) high += std::abs(row.diagonal) + 2 * std::sqrt(row.left_squared);
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (low + high) / 2;
    (above_all(middle) ? high : low) = middle;
  }
  return high;
}

}  // namespace

template <class Real>
double estimate_largest_eigenvalue(Context& context, const LevelMatrix<Real>& a, const BlockDiagonal<Real>& m,
                                   GlobalIndex first_row, int steps) {
  const Array<LanczosSums> sums(context, steps);
  Array<Real> v(context, a.rows());
  Array<Real> other(context, a.rows());
  const Array<Real> z(context, a.halo.joined_size());
  const Array<Real> w(context, a.rows());

  launch(context, a.rows(), StartLanczos<Real>{a.inverse_diagonal, first_row, v});
  for (int step = 0; step < steps; ++step) {
    reduce_into(context, a.rows(), LanczosNorm<Real>{m, a.inverse_diagonal, v, z}, &sums[step].norm);
    a.halo.gather(context, z.data());
    reduce_into(context, a.rows(), LanczosProduct<Real>{a.view(), a.inverse_diagonal, z, w}, &sums[step].product,
                a.couplings.shape());
    sum_over_ranks(context, &sums[step].norm, 2);
    if (step + 1 == steps) break;
    launch(context, a.rows(), LanczosStep<Real>{v, w, other, sums, step});
    std::swap(v, other);
  }

  // Once the space is exhausted, what follows is rounding noise.
  constexpr double exhausted = 1e-9;
  std::vector<TridiagonalRow> rows;
  for (const auto [norm, product] : download(context, sums)) {
    if (norm <= exhausted || !std::isfinite(norm + product)) break;
    rows.push_back({product / norm, rows.empty() ? 0 : norm});
  }
  return largest_eigenvalue(rows);
}

template double estimate_largest_eigenvalue(Context&, const LevelMatrix<float>&, const BlockDiagonal<float>&,
                                            GlobalIndex, int);
template double estimate_largest_eigenvalue(Context&, const LevelMatrix<double>&, const BlockDiagonal<double>&,
                                            GlobalIndex, int);

void KeptEstimate::follow(Context& context, const Grid& grid) {
  constexpr double most_change = 1.1;
  if (value_) change_ = context.ranks().max(reduce(context, grid.rows(), CompareReaches{grid.facts(), reaches_}).value);
  if (value_ && change_ <= most_change) return;
  *this = {};
  reaches_ = Array<float>(context, grid.rows());
  launch(context, grid.rows(), NoteReaches{grid.facts(), reaches_});
}

}  // namespace cairn
