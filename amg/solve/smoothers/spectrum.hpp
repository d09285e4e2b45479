#pragma once

#include <optional>

#include "amg/solve/level_matrix.hpp"
#include "amg/solve/smoothers/block_diagonal.hpp"

namespace cairn {

// Collective. The largest eigenvalue of M A for a symmetric A, estimated from below by Lanczos steps. It is 0 if there
// is nothing to go by.
template <class Real>
double estimate_largest_eigenvalue(Context& context, const LevelMatrix<Real>& a, const BlockDiagonal<Real>& m,
                                   GlobalIndex first_row, int steps);

// Such an estimate for a diagonal M. It outlasts new values that change no row's magnitude by much, in units of the
// row's diagonal, and then grows by the largest change. Every call is collective.
class KeptEstimate {
 public:
  std::optional<double> value() const { return value_ ? std::optional(*value_ * change_) : std::nullopt; }
  // Forgets it if the rows of `grid` are too unlike those that it was made for.
  void follow(Context& context, const Grid& grid);
  // One for the grid that was followed last, if none is left.
  void keep(double value) { value_ = value; }

 private:
  std::optional<double> value_;
  double change_ = 1;
  Array<float> reaches_;
};

}  // namespace cairn
