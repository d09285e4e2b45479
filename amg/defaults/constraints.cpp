#include "amg/defaults/constraints.hpp"

#include "amg/defaults/constraints_kernels.hpp"
#include "parcsr/filter.hpp"

namespace cairn {

JoinedCsr with_constraints_apart(Context& context, const Grid& grid) {
  const CsrView a = grid.a.local.view();
  const Array<double> diagonals = grid.halo.with_ghosts(context, grid.diagonals);
  JoinedCsr kept = filter(context, grid.a, OutsideConstraints{{}, a, diagonals});
  const FirstIndex empty = reduce(context, grid.rows(), EstimateComplements{a, diagonals, kept.local.view()}, {32});
  context.ranks().together([&] {
    if (!empty.found()) return;
    throw Error(Status::invalid_input, "row ", grid.a.rows.first() + empty.index,
                " (counting from 0) has only zeros, the diagonal entry among them; give it a 1 there");
  });
  return kept;
}

}  // namespace cairn
