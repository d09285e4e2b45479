#include "utilities/options/table.hpp"

namespace cairn::option_table {

Table solver_options() {
  return {
      {"provider", &Options::provider, Words{"cairn", "vendor"},
       "Whose sparse products run: Cairn's, or those of cuSPARSE or rocSPARSE."},
      {"refresh", &Options::refresh, Words{"auto", "finest", "galerkin", "setup"},
       "What a refresh recomputes: the finest level, all levels with the same interpolation, or everything."},
      {"timers", &Options::timers, Words{"off", "on"}, "Times each phase of setup and solve, which slows them."},
  };
}

}  // namespace cairn::option_table
