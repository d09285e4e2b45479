// The multigrid cycle, and the levels in the form in which it reads them. Every call is collective.
#pragma once

#include <memory>

#include "amg/setup/grid.hpp"
#include "options/cycle.hpp"
#include "parcsr/exchange/traffic.hpp"
#include "parcsr/operators/operator.hpp"
#include "parcsr/operators/rounded_system.hpp"

namespace cairn {

// What a level's smoother needs to know beside the matrix.
struct LevelTraits {
  bool symmetric = false;
  bool coarsest = false;
  int rows_per_node = 1;        // consecutive rows that belong together
  Array<Index> coarse_rows;     // the rows that are points of the next level, where it has such points
  bool convective = false;      // its eigenvalues may lie far from the real axis
  bool stands_in = false;       // CG may multiply by it in the place of the caller's matrix
  bool bears_thinning = false;  // as in thinning.hpp; the grid has no use afterwards
};

class Cycle : public Operator {
 public:
  // `scale` is a power of two that brings the matrices near 1, within the range of float.
  static std::unique_ptr<Cycle> create(Context& context, Index rows, Precision precision, double scale);

  // Each sets a part of a level, anew or in the place of what was there, in any order. A level is smoothed or else
  // solved directly.
  virtual void set_smoothed(int level, Grid grid, const CycleOptions& options, const LevelTraits& traits) = 0;
  virtual void set_direct(int level, const JoinedCsr& a, const CycleOptions& options) = 0;
  virtual void set_transfers(int level, JoinedCsr p, const Halo& halo_of_p, JoinedCsr r) = 0;
  // Of all smoothed levels, whose smoothers stay.
  virtual void set_sweeps(const CycleOptions& options) = 0;
  // After the finest level, if its rows are the caller's in another order.
  virtual void set_callers_rows(const Array<Index>& rows) = 0;
  // After the levels are set, and before a cycle.
  virtual void finish() = 0;

  // The entries of r must be of about the size 1, or down to 1e-16 of that.
  void apply(const double* r, double* z) final { run(r, 1, z, nullptr); }
  void apply_and_dot(const double* r, double* z, double* dot) final { run(r, 1, z, dot); }
  // For any r, given its largest magnitude. These two work on vectors of doubles, and so are linear to the last digits
  // in every precision. The first call of each makes its levels (see twin.hpp).
  void apply_scaled(const double* r, double largest, double* z) { linear_form(false).run_alone(r, largest, z); }
  void apply_transposed(const double* r, double largest, double* z) { linear_form(true).run_alone(r, largest, z); }

  // Null unless this rank has the finest level to the precision of floats, beside its 16 bits.
  virtual RoundedSystem* rounded_system() = 0;

  virtual double bytes(int level) const = 0;
  // The mean over a level's sweeps; 0 if it has none.
  virtual double smoother_weight(int level) const = 0;
  virtual Traffic traffic(int level) const = 0;

 protected:
  using Operator::Operator;

  // z = M r, for an r whose entries are of about the size `magnitude`, a power of two. Leaves this rank's part of r . z
  // at `dot` unless that is null.
  virtual void run(const double* r, double magnitude, double* z, double* dot) = 0;
  virtual Cycle& linear_form(bool transposed) = 0;

 private:
  void run_alone(const double* r, double largest, double* z);
};

}  // namespace cairn
