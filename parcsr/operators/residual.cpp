#include "parcsr/operators/residual.hpp"

#include <cmath>
#include <limits>

#include "device/launch.hpp"
#include "parcsr/operators/residual_kernels.hpp"
#include "utilities/communicator.hpp"

namespace cairn {
namespace {

constexpr double epsilon = std::numeric_limits<double>::epsilon();

double square(double number) { return number * number; }

// Each product can lose the least subnormal number too, which counts only beside a b that is nearly as small.
double underflow(double entries, double scale) {
  return scale < 0x1p600 ? 0 : entries * (scale * std::numeric_limits<double>::denorm_min());
}

template <int width>
std::vector<ResidualNorms> form(Context& context, const Csr& diag, const Csr& offd, const Columns<const double>& ghosts,
                                const ResidualRequest& request, bool has_hubs) {
  const int count = request.x.count;
  const double entries = static_cast<double>(diag.nonzeros) + offd.nonzeros;
  const double bytes =
      (sizeof(Index) + sizeof(double)) * entries + (sizeof(Index) + 3.0 * sizeof(double) * count) * diag.rows;
  const FormResiduals<width> kernel{diag.view(), offd.view(),    request.b, request.x,
                                    ghosts,      request.scales, request.r, request.negligible};
  const ResidualSquares<width> found = [&] {
    const Phase timed(context.timers(), "true residual", 0, bytes);
    // Merging compensated sums costs as much as several entries do, so few lanes share a row.
    return reduce(context, diag.rows, kernel, has_hubs ? Shape{32} : lanes_for(diag.mean_length(), 11));
  }();

  // The low part of a sum of n terms is below n epsilon of their magnitudes, and is itself a plain sum.
  const double error_of_terms = square((found.row_length.value + 2.0) * epsilon);
  std::vector<Count> exponents(count);
  for (int k = 0; k < count; ++k) exponents[k] = found.equilibrated[k].exponent;
  context.ranks().all_reduce(exponents.data(), count, Communicator::Reduction::max);
  std::vector<double> squares;
  for (int k = 0; k < count; ++k) {
    const double error = error_of_terms * std::sqrt(found.terms[k]) + underflow(entries, request.scales[k]);
    const EquilibratedSquares& own = found.equilibrated[k];
    const double factor = own.factor_to(static_cast<int>(exponents[k]));
    squares.insert(squares.end(),
                   {found.residual[k], square(error), found.terms[k], factor * own.residual, factor * own.b});
  }
  context.ranks().all_reduce(squares.data(), static_cast<int>(squares.size()), Communicator::Reduction::sum);
  std::vector<ResidualNorms> norms;
  auto next = squares.begin();
  const auto root = [&] { return std::sqrt(*next++); };
  for (const Count exponent : exponents) {
    const double unit = power_of_two(static_cast<int>(exponent));
    norms.push_back({root(), root(), epsilon * root(), unit * root(), unit * root()});
  }
  return norms;
}

}  // namespace

std::vector<ResidualNorms> form_residuals(Context& context, const Csr& diag, const Csr& offd,
                                          const Columns<const double>& ghosts, const ResidualRequest& request,
                                          bool has_hubs) {
  return (request.x.count == 1 ? form<1> : form<most_columns>)(context, diag, offd, ghosts, request, has_hubs);
}

}  // namespace cairn
