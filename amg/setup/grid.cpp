#include "amg/setup/grid.hpp"

#include "parcsr/products/operations.hpp"

namespace cairn {

Grid unstudied_grid(Context& context, const JoinedCsr& a) {
  const Index rows = a.local.rows;
  return {a, Halo(context, a), {context, rows}, {context, rows}, {context, rows}};
}

Grid make_grid(Context& context, const JoinedCsr& a) {
  Grid grid = unstudied_grid(context, a);
  launch(context, grid.rows(), StudyRows<AnyCsrView>{a.local, grid.facts()}, grid.shape());
  return grid;
}

Grid make_coarse_grid(Context& context, const JoinedCsr& product, const Grid& fine, const Array<Index>& fine_rows,
                      CoarseEntries wanted) {
  if (fine_rows.empty()) return make_grid(context, product);
  Grid grid = unstudied_grid(context, product);
  launch(context, grid.rows(), StudyCoarseRows{product.local.view(), grid.facts(), fine.facts(), fine_rows, wanted},
         grid.shape());
  if (wanted == CoarseEntries::packed) {
    grid.a.local.form = EntryForm::packed;
    grid.a.local.columns = {};
    grid.a.local.full_diagonal = grid.diagonals;
  }
  return grid;
}

JoinedCsr Grid::plain(Context& context) const { return {a.rows, a.columns, unpacked(context, a.local), a.column_map}; }

Grid transposed(Context& context, const Grid& grid) { return make_grid(context, transpose(context, grid.a)); }

}  // namespace cairn
