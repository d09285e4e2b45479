// The fields into which a split divides the unknowns. Every call is collective.
#pragma once

#include <vector>

#include "amg/setup/grid.hpp"
#include "parcsr/products/reshaping.hpp"
#include "preconditioners/inputs.hpp"

namespace cairn {

struct Fields {
  Array<Index> labels;  // of the rows, and then of the matrix's ghosts
  std::vector<Selection> selections;

  int count() const { return static_cast<int>(selections.size()); }
};

// The components if there are several. Otherwise two, of which the second has the zero diagonals, or else those of the
// rarer sign. Throws if a field is empty.
Fields find_fields(Context& context, const Grid& grid, const Hints& hints, int unknowns_per_node);
// The same fields, for a matrix with other ghosts.
Fields with_ghosts_of(Context& context, const JoinedCsr& matrix, Fields fields);

// What the diagonal and the row sums say of a field's matrix.
struct FieldKind {
  double sign;     // of most of the diagonal; 0 if it is all zero
  bool diffusive;  // constants cost little energy, unlike those of a mass matrix
};
FieldKind kind_of(Context& context, const Grid& grid);

}  // namespace cairn
