// Minimises |beta e_1 - H y| as the columns of the Hessenberg matrix H arrive, by Givens rotations.
#pragma once

#include <cmath>
#include <vector>

namespace cairn {

class LeastSquares {
 public:
  explicit LeastSquares(double beta) : right_side_{beta} {}

  // Returns false, and changes nothing, if the column is not finite or makes the problem singular.
  bool add_column(std::vector<double> column) {
    const std::size_t last = columns_.size();
    for (std::size_t k = 0; k < last; ++k) rotations_[k].apply(column[k], column[k + 1]);
    const double length = std::hypot(column[last], column[last + 1]);
    if (length == 0 || !std::isfinite(length)) return false;
    unrotated_ = {column[last], right_side_[last]};
    columns_.push_back(column);
    rotations_.emplace_back();
    right_side_.emplace_back();
    set_last_entry(column[last + 1]);
    return true;
  }

  // Replaces the entry below the diagonal in the latest column.
  void set_last_entry(double entry) {
    const std::size_t last = columns_.size() - 1;
    const double length = columns_[last][last] = std::hypot(unrotated_.diagonal, entry);
    rotations_[last] = {unrotated_.diagonal / length, entry / length};
    right_side_[last] = unrotated_.right_side;
    right_side_[last + 1] = 0;
    rotations_[last].apply(right_side_[last], right_side_[last + 1]);
  }

  int size() const { return static_cast<int>(columns_.size()); }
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
  struct {
    double diagonal, right_side;
  } unrotated_{};  // in the last row, before its own rotation
};

}  // namespace cairn
