// A point smoother's inverse diagonal for each part that it relaxes.
#pragma once

#include <array>

#include "amg/solve/smoothers/diagonal_kernels.hpp"
#include "amg/solve/smoothers/relaxer.hpp"

namespace cairn {

// Gauss-Seidel is Jacobi between ranks. Half of those couplings on the diagonal keep it convergent.
constexpr DiagonalRule hybrid_diagonal{0, 0.5, 0};

template <class Real>
class InverseDiagonals {
 public:
  // a.inverse_diagonal, which is that of a_ii or of the whole magnitude, is made to follow the rule.
  InverseDiagonals(const RelaxerInput& input, DiagonalRule rule, LevelMatrix<Real>& a) {
    const Grid& grid = input.grid;
    const auto invert = [&](Part part, const Array<Real>& inverse) {
      launch(input.context, grid.rows(),
             InvertWeighted<Real>{grid.a.local, grid.rows(), grid.diagonals, input.is_coarse, part, rule, input.scale,
                                  inverse},
             lanes_for(grid.a.local.mean_length(), 8));
      return inverse;
    };
    const bool made_already = rule.of_square == 0 && (rule.of_owned == rule.of_ghost || grid.halo.ghosts() == 0);
    of_parts_[0] = made_already ? a.inverse_diagonal : invert(Part::all, a.inverse_diagonal);
    if (!input.settings.by_parts()) return;
    for (const Part part : {Part::coarse, Part::fine}) {
      of_parts_[static_cast<int>(part)] = invert(part, Array<Real>(input.context, grid.rows()));
    }
  }

  template <class Other>
  InverseDiagonals(const TwinRequest& request, const InverseDiagonals<Other>& other)
      : of_parts_{request.inverse_diagonal, widened(request.context, other[Part::coarse]),
                  widened(request.context, other[Part::fine])} {}

  const Array<Real>& operator[](Part part) const { return of_parts_[static_cast<int>(part)]; }
  double bytes() const { return static_cast<double>(of_parts_[1].bytes() + of_parts_[2].bytes()); }

 private:
  std::array<Array<Real>, 3> of_parts_;
};

}  // namespace cairn
