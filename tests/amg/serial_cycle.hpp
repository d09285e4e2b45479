// A cycle with any smoother on one process, written straight from its formulas.
#pragma once

#include <vector>

#include "amg/solve/cycle.hpp"
#include "amg/solve/smoothers/schedule.hpp"
#include "tests/support/distributed.hpp"

namespace cairn::reference {

// Every third point of a level is coarse.
struct GivenLevels {
  std::vector<HostMatrix> a, p;
  int rows_per_node = 1;

  GivenLevels(const HostMatrix& finest, int count);
  static bool is_coarse(GlobalIndex point) { return point % 3 == 0; }
};

// The options must give the weight and the sweeps. A coarsest level is smoothed only if `coarse_solver` says so.
struct SerialCycle {
  const GivenLevels& levels;
  CycleOptions options;
  std::vector<std::vector<GlobalIndex>> bounds;

  Numbers apply(const Numbers& b) const { return improve(0, options.cycle, b, Numbers(b.size())); }

 private:
  Numbers improve(std::size_t level, CycleShape shape, const Numbers& b, Numbers x) const;
  Numbers sweep(std::size_t level, bool down, const Numbers& b, Numbers x) const;
  Numbers correction(std::size_t level, Part part, bool backward, const Numbers& residual) const;
};

}  // namespace cairn::reference

namespace cairn {

class OnGivenLevels : public OnEachPartition {
 protected:
  // With l1-Jacobi's settings made explicit, in double precision.
  static CycleOptions plain_options(Smoother smoother = Smoother::l1_jacobi);
  std::unique_ptr<Cycle> make_cycle(const reference::GivenLevels& levels, const CycleOptions& options, bool symmetric);
  Numbers applied(Operator& cycle, const Numbers& r);
};

}  // namespace cairn
