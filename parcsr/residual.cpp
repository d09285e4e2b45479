#include "parcsr/residual.hpp"

#include <cmath>
#include <limits>

#include "device/launch.hpp"
#include "parcsr/residual_kernels.hpp"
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
                                const ResidualRequest& request) {
  const int count = request.x.count;
  const double entries = static_cast<double>(diag.nonzeros) + offd.nonzeros;
  const double bytes =
      (sizeof(Index) + sizeof(double)) * entries + (sizeof(Index) + 3.0 * sizeof(double) * count) * diag.rows;
  const FormResiduals<width> kernel{diag.view(), offd.view(), request.b, request.x, ghosts, request.scales, request.r};
  const ResidualSquares<width> found = [&] {
    const Phase timed(context.timers(), "true residual", 0, bytes);
    return reduce(context, diag.rows, kernel, lanes_for(diag.mean_length(), width == 1 ? 4 : 8));
  }();

  // The low part of a sum of n terms is below n epsilon of their magnitudes, and is itself a plain sum.
  const double error_of_terms = square((found.row_length.value + 2.0) * epsilon);
  std::vector<double> squares;
  for (int k = 0; k < count; ++k) {
    const double error = error_of_terms * std::sqrt(found.terms[k]) + underflow(entries, request.scales[k]);
    squares.insert(squares.end(), {found.residual[k], square(error), found.terms[k]});
  }
  context.ranks().all_reduce(squares.data(), static_cast<int>(squares.size()), Communicator::Reduction::sum);
  std::vector<ResidualNorms> norms;
  for (std::size_t k = 0; k < squares.size(); k += 3) {
    norms.push_back({std::sqrt(squares[k]), std::sqrt(squares[k + 1]), epsilon * std::sqrt(squares[k + 2])});
  }
  return norms;
}

}  // namespace

std::vector<ResidualNorms> form_residuals(Context& context, const Csr& diag, const Csr& offd,
                                          const Columns<const double>& ghosts, const ResidualRequest& request) {
  return (request.x.count == 1 ? form<1> : form<most_columns>)(context, diag, offd, ghosts, request);
}

}  // namespace cairn
