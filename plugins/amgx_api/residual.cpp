#include "plugins/amgx_api/residual.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cairn::amgx {

Vector make_vector_for(const Matrix& a) {
  Vector vector;
  a.group.ranks->together([&] { vector = make_vector(a.group, a.size()); });
  return vector;
}

const cairn_vector* Residual::compute(bool x_is_zero) {
  if (x_is_zero) return b_;
  if (!r_) r_ = make_vector_for(a_);
  check(cairn_matrix_apply(a_.handle.get(), x_, r_.get()));
  check(cairn_vector_combine(1, b_, -1, r_.get()));
  return r_.get();
}

Norms Residual::norms_of(const cairn_vector* r) {
  if (has_plain_norm()) return {std::sqrt(get<double>(cairn_vector_dot, r, r))};
  const std::vector<double> values = download(r, a_.size());
  const Norm kind = settings_.norm;
  Norms norms(components());
  for (std::size_t k = 0; k < values.size(); ++k) {
    const double size = std::abs(values[k]);
    double& norm = norms[k % norms.size()];
    if (kind != Norm::largest) {
      norm += kind == Norm::l2 ? size * size : size;
    } else if (!(size <= norm)) {
      norm = std::isnan(size) ? HUGE_VAL : size;
    }
  }
  if (scale_ == 0) scale_ = kind == Norm::l1_scaled ? scale_of(values) : 1;
  for (double& norm : norms) {
    norm = kind == Norm::largest ? a_.group.ranks->max(norm) : a_.group.ranks->sum(norm) / scale_;
    if (kind == Norm::l2) norm = std::sqrt(norm);
  }
  return norms;
}

// OpenFOAM's: the sum of |A x - A m| + |b - A m|, where m is the mean of x in every row.
double Residual::scale_of(const std::vector<double>& r) const {
  const Ranks& ranks = *a_.group.ranks;
  const std::vector<double> x = download(x_, a_.size()), b = download(b_, a_.size());
  const double total = ranks.sum(std::accumulate(x.begin(), x.end(), 0.0));
  const Vector mean = make_vector_for(a_), product = make_vector_for(a_);
  check(cairn_vector_fill(mean.get(), total / ranks.sum(static_cast<double>(a_.size()))));
  check(cairn_matrix_apply(a_.handle.get(), mean.get(), product.get()));
  const std::vector<double> level = download(product.get(), a_.size());
  double scale = 0;
  for (std::size_t k = 0; k < b.size(); ++k) scale += std::abs(b[k] - r[k] - level[k]) + std::abs(b[k] - level[k]);
  scale = ranks.sum(scale);
  return scale > 0 ? scale : 1;
}

}  // namespace cairn::amgx
