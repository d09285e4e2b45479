// Colours one rank's rows so that no two of a colour are coupled, either way. Ghosts are left out.
#pragma once

#include <vector>

#include "sparse/csr.hpp"

namespace cairn {

struct Colouring {
  struct Colour {
    Range places;  // in `rows`
    bool coarse;
  };

  Array<Index> rows;  // by colour, and ascending within each
  std::vector<Colour> colours;
};

// Unless `is_coarse` is null, no colour has both coarse and fine rows.
Colouring colour_rows(Context& context, const Csr& a, GlobalIndex first_row, const Index* is_coarse);

}  // namespace cairn
