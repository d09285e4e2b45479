#include "options/table.hpp"

namespace cairn::option_table {

Table cycle_options() {
  return {
      {"cycle", &Options::cycle, Words{"auto", "v", "w", "f"},
       "The order in which levels are visited; f is not symmetric."},
      {"smoother", &Options::smoother, Words{"auto", CAIRN_SMOOTHERS(CAIRN_AS_WORD)}, "The smoother of every level."},
      {"smoother_weight", &Options::smoother_weight, AutoOr(Reals{0, 2, End::open}),
       "The factor on each correction of any smoother but Chebyshev; auto gives each sweep of each level its own."},
      {"sweeps", &Options::sweeps, AutoOr(Integers{1, 10}),
       "The finest level's sweeps before, and again after, the coarse correction."},
      {"coarse_sweeps", &Options::coarse_sweeps, AutoOr(Integers{1, 10}),
       "The same for the other levels; auto follows sweeps where that is given."},
      {"down_sweeps", &Options::down_sweeps, AutoOr(Integers{0, 10}),
       "Every level's sweeps before the coarse correction; auto follows sweeps and coarse_sweeps."},
      {"up_sweeps", &Options::up_sweeps, AutoOr(Integers{0, 10}), "The same after the coarse correction."},
      {"coarsest_sweeps", &Options::coarsest_sweeps, AutoOr(Integers{1, 100}),
       "The sweeps each way on a coarsest level that is not solved directly; auto follows sweeps and coarse_sweeps."},
      {"sweep_direction", &Options::sweep_direction, Words{"mirrored", "forward", "backward", "symmetric"},
       "Of Gauss-Seidel: mirrored goes forward on the way down and backward on the way up, symmetric both each time."},
      {"sweep_order", &Options::sweep_order, Words{"auto", "all", "fc", "ffc"},
       "A sweep on the way up takes all points at once, or fine (f) and coarse (c) in turn; down is the reverse."},
      {"chebyshev_degree", &Options::chebyshev_degree, Integers{1, 8}, "The degree of the Chebyshev smoother."},
      {"eigenvalue_steps", &Options::eigenvalue_steps, Integers{1, 50},
       "The steps spent on estimating a level's largest eigenvalue."},
      {"ilu_iterations", &Options::ilu_iterations, Integers{0, 100},
       "The Jacobi iterations that stand for each triangular solve of ILU; 0 solves exactly."},
      {"coarse_solver", &Options::coarse_solver, Words{"dense", "ldlt", "smoother", "diagonal"},
       "What solves a coarsest level of at most max_coarse_rows: dense takes up to 2000 rows, ldlt a symmetric "
       "matrix; diagonal divides by that on a level of any size."},
      {"precision", &Options::precision, Words{"auto", "mixed", "single", "double"},
       "The hierarchy's numbers; mixed is 16-bit values with float vectors. x and the residual are doubles in each."},
  };
}

}  // namespace cairn::option_table
