#include "options/table.hpp"

namespace cairn::option_table {

Table solver_options() {
  return {
      {"preconditioner", &Options::preconditioner, Words{"auto", CAIRN_PRECONDITIONERS(CAIRN_AS_WORD)},
       "What the Krylov method is preconditioned with; auto takes amg, unless the inputs or the matrix call for one of "
       "the last four."},
      {"fallback", &Options::fallback, Words{"off", "on"},
       "Whether a solve that is slow or fails goes on with other choices for the options left at auto, and at last "
       "directly."},
      {"provider", &Options::provider, Words{"cairn", "vendor"},
       "Whose sparse products run: Cairn's, or those of cuSPARSE or rocSPARSE."},
      {"refresh", &Options::refresh, Words{"auto", "finest", "galerkin", "setup"},
       "What a refresh recomputes: the finest level, all levels with the same interpolation, or everything."},
      {"timers", &Options::timers, Words{"off", "on"}, "Times each phase of setup and solve, which slows them."},
  };
}

Table context_options() {
  return {
      {"memory_limit", &Options::memory_limit, Reals{0},
       "The most bytes that the whole context may have in use on this rank; 0 sets no limit."},
      {"device_messages", &Options::device_messages, Words{"auto", "off", "on"},
       "Whether the whole context hands MPI buffers in GPU memory; auto asks the MPI library."},
      {"transport", &Options::transport, Words{"auto", "mpi", "nccl"},
       "What carries the halos and sums of the whole context's iterations; auto takes NCCL or RCCL if it is found and "
       "each rank has its own GPU."},
  };
}

}  // namespace cairn::option_table
