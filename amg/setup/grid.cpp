#include "amg/setup/grid.hpp"

#include "parcsr/products/operations.hpp"

namespace cairn {

Grid unstudied_grid(Context& context, const JoinedCsr& a) {
  const Index rows = a.local.rows;
  return {a, Halo(context, a), {context, rows}, {context, rows}, {context, rows}};
}

Grid make_grid(Context& context, const JoinedCsr& a) {
  Grid grid = unstudied_grid(context, a);
  launch(context, grid.rows(), StudyRows{a.local.view(), grid.facts()}, grid.shape());
  return grid;
}

Grid make_coarse_grid(Context& context, const JoinedCsr& product, const Grid& fine, const Array<Index>& fine_rows) {
  if (fine_rows.empty()) return make_grid(context, product);
  Grid grid = unstudied_grid(context, product);
  launch(context, grid.rows(), StudyCoarseRows{{product.local.view(), grid.facts()}, fine.facts(), fine_rows},
         grid.shape());
  return grid;
}

Grid transposed(Context& context, const Grid& grid) { return make_grid(context, transpose(context, grid.a)); }

}  // namespace cairn
