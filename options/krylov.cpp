#include "options/table.hpp"

namespace cairn::option_table {

Table krylov_options() {
  return {
      {"krylov", &Options::krylov,
       Words{"auto", "cg", "gmres", "flexible_cg", "flexible_gmres", "bicgstab", "none", "single_reduction_cg",
             "minres"},
       "The Krylov method; auto takes CG for a symmetric matrix, else GMRES, and none iterates the preconditioner "
       "alone."},
      {"tolerance", &Options::tolerance, Reals{0, 1, End::open, End::open},
       "The true relative residual at which a solve ends."},
      {"max_iterations", &Options::max_iterations, Integers{0},
       "The iterations after which a solve gives up; a part makes exactly so many, and one unless told."},
      {"restart", &Options::restart, AutoOr(Integers{1, 200}),
       "The iterations between restarts of GMRES; auto takes 30, or 3 to 5 while a large system converges fast."},
  };
}

}  // namespace cairn::option_table
