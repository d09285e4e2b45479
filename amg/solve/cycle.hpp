// The V-cycle, and the levels in the form in which it reads them. Every call is collective.
#pragma once

#include <memory>

#include "amg/setup/grid.hpp"
#include "amg/solve/smoother.hpp"

namespace cairn {

class Cycle {
 public:
  // `scale` is a power of two that brings the matrices near 1, within the range of float.
  static std::unique_ptr<Cycle> create(Context& context, Precision precision, double scale);
  virtual ~Cycle() = default;

  // Each sets a part of a level, anew or in the place of what was there. A level is smoothed or else solved directly.
  virtual void set_smoothed(int level, const Grid& grid, const SmootherSettings& smoother) = 0;
  virtual void set_direct(int level, const JoinedCsr& a) = 0;
  virtual void set_transfers(int level, JoinedCsr p, JoinedCsr r) = 0;
  // After the levels are set, and before a cycle.
  virtual void allocate_vectors() = 0;

  // z = M r, for an r whose entries are of about the size `magnitude`, a power of two. Leaves this rank's part of r . z
  // at `dot` unless that is null.
  virtual void apply(const double* r, double magnitude, double* z, double* dot) = 0;

  virtual double bytes(int level) const = 0;
  // The mean over a level's sweeps; 0 if it has none.
  virtual double smoother_weight(int level) const = 0;
};

}  // namespace cairn
