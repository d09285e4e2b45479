#include "utilities/options/table.hpp"

namespace cairn::option_table {

Table cycle_options() {
  return {
      {"smoother", &Options::smoother, Words{"auto", "l1_jacobi", "jacobi", "chebyshev"},
       "The smoother of every level."},
      {"smoother_weight", &Options::smoother_weight, AutoOr(Reals{0, 2, End::open}),
       "The factor on each correction of a Jacobi smoother; auto gives each sweep of each level its own."},
      {"sweeps", &Options::sweeps, AutoOr(Integers{1, 10}),
       "The finest level's sweeps before, and again after, the coarse correction."},
      {"coarse_sweeps", &Options::coarse_sweeps, AutoOr(Integers{1, 10}),
       "The same for the other levels; auto follows sweeps where that is given."},
      {"chebyshev_degree", &Options::chebyshev_degree, Integers{1, 8}, "The degree of the Chebyshev smoother."},
      {"eigenvalue_steps", &Options::eigenvalue_steps, Integers{1, 50},
       "The steps spent on estimating a level's largest eigenvalue."},
      {"precision", &Options::precision, Words{"auto", "mixed", "single", "double"},
       "The hierarchy's numbers; mixed is 16-bit values with float vectors. Krylov methods always use double."},
  };
}

}  // namespace cairn::option_table
