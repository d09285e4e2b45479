#include "options/table.hpp"

namespace cairn::option_table {

Table reservoir_options() {
  return {
      {"pressure_unknown", &Options::pressure_unknown, AutoOr(Integers{0, 63}),
       "Which of a cell's unknowns is CPR's pressure, from 0; auto takes the one whose equation is most elliptic."},
  };
}

}  // namespace cairn::option_table
