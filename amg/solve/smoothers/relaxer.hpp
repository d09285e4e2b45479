// The M of a smoother's steps  x += w M (b - A x).  Each kind has a file of its own. Every call is collective.
#pragma once

#include <functional>
#include <memory>

#include "amg/solve/level_matrix.hpp"
#include "amg/solve/smoothers/block_diagonal.hpp"
#include "amg/solve/smoothers/schedule.hpp"

namespace cairn {

// A level's vectors, each with room for ghosts. A step may write `spare`, and swap it with x.
template <class Real>
struct Iterate {
  Real *b, *x, *spare;
  bool zero;  // x is all zeros
};

// What the relaxer of a level's twin (see twin.hpp) is made from.
struct TwinRequest {
  Context& context;
  bool transposed;
  Array<double> inverse_diagonal;  // of the twin's matrix
  std::function<Csr()> entries;    // of that matrix too
};

template <class Real>
class Relaxer {
 public:
  virtual ~Relaxer() = default;

  virtual void relax(Context& context, const LevelMatrix<Real>& a, const Step& step, Iterate<Real>& iterate) const = 0;
  // The same M, or its transpose. The twin's steps see to the direction of a sweep.
  virtual std::unique_ptr<const Relaxer<double>> twin(const TwinRequest& request) const = 0;
  // Whether the twin of a relaxer in doubles is that relaxer again.
  virtual bool equals_its_twin() const { return true; }
  // M, if it is diagonal, so that a step can be fused with other work; else null.
  virtual const Array<Real>* diagonal(Part /*part*/) const { return nullptr; }
  // Whether M is diagonal() or blocks().
  virtual bool is_block_diagonal() const { return false; }
  // The M on whose spectrum automatic weights rest.
  virtual BlockDiagonal<Real> blocks(const LevelMatrix<Real>& a) const { return {a.inverse_diagonal, a.rows()}; }
  // Beside those of the LevelMatrix.
  virtual double bytes() const = 0;
};

template <class Real>
using RelaxerPointer = std::unique_ptr<const Relaxer<Real>>;

// What a relaxer is made from.
struct RelaxerInput {
  Context& context;
  const Grid& grid;
  const SmootherSettings& settings;
  double scale;  // of the level's matrix
  int rows_per_node;
  Array<Index> is_coarse;  // for each point and ghost; empty unless the settings go by parts
};

// Returns b - A x, which lies in `spare` unless it is b itself.
template <class Real>
Real* residual_of(Context& context, const LevelMatrix<Real>& a, const Iterate<Real>& iterate) {
  if (iterate.zero) return iterate.b;
  a.halo.gather_and_launch(context, a.halo.joined(iterate.x),
                           Residual<Real>{a.view(), iterate.b, iterate.x, iterate.spare}, a.couplings.shape());
  return iterate.spare;
}

}  // namespace cairn
