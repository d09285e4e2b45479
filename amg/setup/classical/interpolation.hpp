// Builds P for a splitting; interpolation_kernels.hpp has the formulas. Every call is collective.
#pragma once

#include "amg/setup/classical/splitting.hpp"
#include "amg/setup/classical/strength.hpp"
#include "options/setup.hpp"

namespace cairn {

// How P is truncated. On the automatic path a short limit is applied as each row is built.
struct Truncation {
  TruncationRule rule;
  TruncationPath path = TruncationPath::automatic;

  bool fused() const;
};

// The rows B_k of the classical and extended methods.
struct CoarseNeighbours {
  JoinedCsr rows;
  Array<double> inverse_sums;  // with room for the ghosts, which an Interpolator fetches
};

CoarseNeighbours coarse_neighbours(Context& context, const Grid& grid, Strength strength, const Splitting& splitting,
                                   EntryForm form = EntryForm::plain);

class Interpolator {
 public:
  // P has the `form` if its truncation is fused.
  Interpolator(Context& context, const Grid& grid, Array<double> cutoffs, Truncation truncation,
               EntryForm form = EntryForm::plain)
      : context_(context), grid_(grid), cutoffs_(std::move(cutoffs)), truncation_(truncation), form_(form) {}

  JoinedCsr direct(const Splitting& splitting) const;
  JoinedCsr extended_i(const Splitting& splitting, const CoarseNeighbours& neighbours, bool symmetric) const;
  JoinedCsr extended(const Splitting& splitting, const CoarseNeighbours& neighbours) const;
  // A fine point without a strong coarse neighbour is reached as in multipass().
  JoinedCsr classical(const Splitting& splitting, const CoarseNeighbours& neighbours) const;
  // Each point takes the value of the coarse point that would weigh most in multipass().
  JoinedCsr one_point(const Splitting& splitting) const;
  // Direct interpolation, then passes in which the points that are still without interpolate from those that have it.
  JoinedCsr multipass(const Splitting& splitting) const;
  // Every fine point interpolates anew from its strong neighbours: one Jacobi step on P.
  JoinedCsr smooth(const Splitting& splitting, const JoinedCsr& p) const;

 private:
  // `ghost_rows` are those of A, and are given unless a_ki = a_ik.
  JoinedCsr build(const JoinedCsr& b, const Index* coarse_of, Interpolation kind = Interpolation::direct,
                  double* inverse_sums = nullptr, const std::optional<Csr>& ghost_rows = {}) const;
  JoinedCsr completed(JoinedCsr p) const;

  Context& context_;
  const Grid& grid_;
  Array<double> cutoffs_;
  Truncation truncation_;
  EntryForm form_;
};

// P = first * second, truncated.
JoinedCsr compose(Context& context, const JoinedCsr& first, const JoinedCsr& second, Truncation truncation);

}  // namespace cairn
