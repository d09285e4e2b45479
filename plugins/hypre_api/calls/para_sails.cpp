// Cairn has no sparse approximate inverse. One cycle of its AMG takes the place of ParaSails.
#include "plugins/hypre_api/boomer_amg.hpp"

using namespace cairn::hypre_api;

namespace {

struct ParaSails final : BoomerAmg {
  static constexpr const char* kind = "a ParaSails preconditioner";

  ParaSails() { tolerance = 0, max_iterations = 1; }
};

HYPRE_Int ignore_setting(const char* call, HYPRE_Solver solver) {
  return with_solver<ParaSails>(call, solver, [](ParaSails&) {});
}

void set_up(ParaSails& own, Matrix& a) {
  a.group().warn("ParaSails is a sparse approximate inverse, which Cairn lacks; it uses one cycle of AMG");
  own.setup(a);
}

}  // namespace

#define IGNORED_SETTING(Name, Type) \
  HYPRE_Int HYPRE_##Name(HYPRE_Solver solver, Type /*value*/) { return ignore_setting(__func__, solver); }

#define PARASAILS_SPELLING(Name)                                                                                   \
  HYPRE_Int HYPRE_##Name##Create(MPI_Comm /*comm*/, HYPRE_Solver* solver) {                                        \
    return guard(__func__, [&] {                                                                                   \
      HYPRE_Solver& place = argument(solver, 2);                                                                   \
      place = new ParaSails;                                                                                       \
    });                                                                                                            \
  }                                                                                                                \
  HYPRE_Int HYPRE_##Name##Destroy(HYPRE_Solver solver) {                                                           \
    return guard(__func__, [&] { delete solver; });                                                                \
  }                                                                                                                \
  HYPRE_Int HYPRE_##Name##Setup(HYPRE_Solver solver, HYPRE_ParCSRMatrix a, HYPRE_ParVector /*b*/,                  \
                                HYPRE_ParVector /*x*/) {                                                           \
    return with_solver<ParaSails>(__func__, solver, [&](ParaSails& own) { set_up(own, argument(a, 2)); });         \
  }                                                                                                                \
  HYPRE_Int HYPRE_##Name##Solve(HYPRE_Solver solver, HYPRE_ParCSRMatrix a, HYPRE_ParVector b, HYPRE_ParVector x) { \
    return with_solver<ParaSails>(__func__, solver, [&](ParaSails& own) { own.engine().apply({a, b, x}); });       \
  }                                                                                                                \
  HYPRE_Int HYPRE_##Name##SetParams(HYPRE_Solver solver, HYPRE_Real /*threshold*/, HYPRE_Int /*levels*/) {         \
    return ignore_setting(__func__, solver);                                                                       \
  }                                                                                                                \
  IGNORED_SETTING(Name##SetFilter, HYPRE_Real)                                                                     \
  IGNORED_SETTING(Name##SetSym, HYPRE_Int)                                                                         \
  IGNORED_SETTING(Name##SetLoadbal, HYPRE_Real)                                                                    \
  IGNORED_SETTING(Name##SetReuse, HYPRE_Int)                                                                       \
  IGNORED_SETTING(Name##SetLogging, HYPRE_Int)

PARASAILS_SPELLING(ParaSails)
PARASAILS_SPELLING(ParCSRParaSails)
