#include "options/table.hpp"

namespace cairn::option_table {

Table composite_options() {
  return {
      {"pressure_unknown", &Options::pressure_unknown, AutoOr(Integers{0, 63}),
       "Which of a cell's unknowns is CPR's pressure, from 0; auto takes the one whose equation is most elliptic."},
      {"split", &Options::split, Words{"auto", "additive", "triangular", "schur"},
       "Whether a split solves its fields apart, from the last to the first, or there and back as block elimination "
       "does."},
      {"schur_complement", &Options::schur_complement, Words{"auto", "none", "diagonal", "product"},
       "What a field's matrix gains from eliminating the earlier fields by their diagonals: nothing, the diagonal of "
       "that product, or all of it."},
  };
}

}  // namespace cairn::option_table
