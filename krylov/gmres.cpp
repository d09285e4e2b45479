// GMRES with the preconditioner on the right. It keeps each z = M v (the flexible form), because a preconditioner in
// reduced precision is not linear to the last bit.
#include <cmath>
#include <vector>

#include "device/launch.hpp"
#include "krylov/gmres_kernels.hpp"
#include "krylov/method.hpp"

namespace cairn {
namespace {

using Vectors = std::vector<Array<double>>;

// Minimises |beta e_1 - H y| as the columns of the Hessenberg matrix H arrive, by Givens rotations.
class LeastSquares {
 public:
  explicit LeastSquares(double beta) : right_side_{beta} {}

  // Returns false, and changes nothing, if the column is not finite or makes the problem singular.
  bool add_column(std::vector<double> column) {
    const std::size_t last = columns_.size();
    for (std::size_t k = 0; k < last; ++k) rotations_[k].apply(column[k], column[k + 1]);
    const double length = std::hypot(column[last], column[last + 1]);
    if (length == 0 || !std::isfinite(length)) return false;
    rotations_.push_back({column[last] / length, column[last + 1] / length});
    column[last] = length;
    columns_.push_back(std::move(column));
    right_side_.push_back(0);
    rotations_.back().apply(right_side_[last], right_side_[last + 1]);
    return true;
  }

  double residual_norm() const { return std::abs(right_side_.back()); }

  std::vector<double> solution() const {
    std::vector<double> y(right_side_.begin(), right_side_.end() - 1);
    for (std::size_t j = y.size(); j-- > 0;) {
      y[j] /= columns_[j][j];
      for (std::size_t i = 0; i < j; ++i) y[i] -= columns_[j][i] * y[j];
    }
    return y;
  }

 private:
  struct Rotation {
    double cosine, sine;

    void apply(double& upper, double& lower) const {
      const double turned = cosine * upper + sine * lower;
      lower = cosine * lower - sine * upper;
      upper = turned;
    }
  };

  std::vector<std::vector<double>> columns_;
  std::vector<Rotation> rotations_;
  std::vector<double> right_side_;
};

VectorBatch batch_at(const Vectors& vectors, const std::vector<double>& factors, std::size_t first) {
  VectorBatch batch;
  for (std::size_t k = first; k < factors.size() && batch.count < VectorBatch::most; ++k, ++batch.count) {
    batch.vectors[batch.count] = vectors[k];
    batch.factors[batch.count] = factors[k];
  }
  return batch;
}

Phase timed_pass(Context& context, Index rows, int vectors) {
  return {context.timers(), "krylov vectors", 0, 1.0 * sizeof(double) * rows * vectors};
}

// The products of w with the vectors, and last with itself.
std::vector<double> dots_with(Context& context, const Vectors& vectors, const Array<double>& w) {
  const auto rows = static_cast<Index>(w.size());
  auto* const results = static_cast<BatchDots*>(context.runtime().mailbox());
  std::vector<double> dots(vectors.size());
  for (std::size_t first = 0; first < dots.size(); first += VectorBatch::most) {
    const VectorBatch batch = batch_at(vectors, dots, first);
    const Phase phase = timed_pass(context, rows, batch.count + 1);
    reduce_into(context, rows, DotBatch{batch, w}, results + first / VectorBatch::most);
  }
  context.runtime().synchronize();
  for (std::size_t k = 0; k < dots.size(); ++k) dots[k] = results[k / VectorBatch::most].with[k % VectorBatch::most];
  dots.push_back(results->own);
  context.ranks().all_reduce(dots.data(), static_cast<int>(dots.size()), Communicator::Reduction::sum);
  return dots;
}

// w = own_factor w + scale (the sum of factors[k] vectors[k]). Returns this rank's part of w . w.
double combine(Context& context, Index rows, const Vectors& vectors, const std::vector<double>& factors, double scale,
               double own_factor, double* w) {
  auto* const square = static_cast<double*>(context.runtime().mailbox());
  for (std::size_t first = 0; first < factors.size(); first += VectorBatch::most) {
    const VectorBatch batch = batch_at(vectors, factors, first);
    const Phase phase = timed_pass(context, rows, batch.count + 2);
    reduce_into(context, rows, AddBatch{batch, scale, first == 0 ? own_factor : 1, w}, square);
  }
  context.runtime().synchronize();
  return *square;
}

}  // namespace

bool flexible_gmres(const Pass& pass, int restart) {
  Context& context = pass.a.context();
  const Index rows = pass.a.rows();
  // Normalising would cost a pass, so each vector of the basis keeps its length beside it.
  Vectors basis{pass.residual};
  std::vector<double> lengths{pass.residual_norm};
  Vectors directions;
  LeastSquares problem(pass.residual_norm);

  bool sound = true;
  for (bool going = true; going;) {
    const Array<double> w(context, rows);
    directions.emplace_back(context, rows);
    pass.preconditioner.apply(basis.back(), directions.back());
    pass.a.apply(directions.back(), w);

    std::vector<double> column = dots_with(context, basis, w);
    const double w_length = std::sqrt(column.back());
    sound = w_length > 0 && std::isfinite(w_length);
    if (!sound) break;
    std::vector<double> projections(basis.size());
    for (std::size_t k = 0; k < basis.size(); ++k) {
      column[k] /= lengths[k];
      projections[k] = column[k] / lengths[k];
    }
    const double square = combine(context, rows, basis, projections, -1 / w_length, 1 / w_length, w);
    basis.push_back(w);
    lengths.push_back(std::sqrt(context.ranks().sum(square)));
    column.back() = w_length * lengths.back();

    sound = problem.add_column(column);
    going = sound && pass.proceed(problem.residual_norm()) && lengths.back() > 0 &&
            static_cast<int>(directions.size()) < restart;
  }
  combine(context, rows, directions, problem.solution(), pass.unit, 1, pass.x);
  return sound;
}

}  // namespace cairn
