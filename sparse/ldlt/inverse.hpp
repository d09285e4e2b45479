// A^-1 = P^T L^-T D^-1 L^-1 P in the back end's memory. Applying it is five launches.
#pragma once

#include "device/array.hpp"
#include "device/task_graph.hpp"
#include "sparse/ldlt/factor.hpp"
#include "sparse/ldlt/schedule.hpp"

namespace cairn::ldlt {

// y = scale A^-1 x, or that added to y.
struct Update {
  double scale = 1;
  bool add = false;
};

class Inverse {
 public:
  // x will have all `rows` rows of A, and y those of `own_rows`. The values are undefined.
  Inverse(Context& context, const Structure& structure, const Tuning& tuning, Index rows, Range own_rows);

  // The panels are inverted. No array moves, so a recorded apply stays valid.
  void set_values(Context& context, const Factor& factor) const;
  // A^-1 x is zero in the rows that the structure leaves out. x and y may overlap.
  void apply(Context& context, const double* x, double* y, Update update = {}) const;

  std::size_t bytes() const { return bytes_; }

 private:
  struct Solve {
    Array<Task> tasks;
    Index first_counter = 0;  // the tickets, which the schedule's counters follow
  };

  void plan_routes(Context& context, const Structure& structure);
  template <class Side>
  void solve(Context& context, const char* phase, const Solve& plan, const Side& side) const;

  Tuning tuning_;
  Array<Index> order_, own_columns_;
  Array<Index> column_starts_, place_starts_, entry_starts_;
  Array<Index> inbox_starts_, targets_, sources_;
  Solve lower_, upper_;
  Array<Index> first_counts_;
  Array<TaskCounter> counters_;
  Array<double> entries_, pivots_, work_;
  std::size_t bytes_;
};

}  // namespace cairn::ldlt
