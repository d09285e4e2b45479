#include "amg/setup/grid.hpp"

#include "parcsr/products/operations.hpp"

namespace cairn {
namespace {

Grid with_room(Context& context, const JoinedCsr& a, const Halo& halo) {
  const Index rows = a.local.rows;
  return {a, halo, {context, rows}, {context, rows}, {context, rows}};
}

Grid study_coarse(Context& context, Grid grid, const Grid& fine, const Array<Index>& fine_rows, CoarseEntries wanted) {
  Csr& a = grid.a.local;
  launch(context, a.rows, StudyCoarseRows{a, grid.facts(), fine.facts(), fine_rows, wanted}, grid.shape());
  if (wanted == CoarseEntries::packed) {
    a.form = EntryForm::packed;
    a.columns = {};
    a.full_diagonal = grid.diagonals;
  }
  return grid;
}

}  // namespace

Grid unstudied_grid(Context& context, const JoinedCsr& a) { return with_room(context, a, Halo(context, a)); }

Grid with_facts(Context& context, Grid grid) {
  if (!grid.sums.empty()) return grid;
  grid = with_room(context, grid.a, grid.halo);
  launch(context, grid.rows(), StudyRows<AnyCsrView>{grid.a.local, grid.facts()}, grid.shape());
  return grid;
}

Grid make_grid(Context& context, const JoinedCsr& a) { return with_facts(context, {a, Halo(context, a), {}, {}, {}}); }

Grid make_coarse_grid(Context& context, const JoinedCsr& product, const Grid& fine, const Array<Index>& fine_rows,
                      CoarseEntries wanted) {
  if (fine_rows.empty()) return make_grid(context, product);
  return study_coarse(context, unstudied_grid(context, product), fine, fine_rows, wanted);
}

Grid make_coarse_grid(Context& context, const JoinedCsr& product, const Array<double>& losses, const Grid& fine,
                      const Array<Index>& fine_rows) {
  const Index rows = product.local.rows;
  return study_coarse(context, {product, Halo(context, product), losses, {context, rows}, {context, rows}}, fine,
                      fine_rows, CoarseEntries::packed);
}

JoinedCsr Grid::plain(Context& context) const { return {a.rows, a.columns, unpacked(context, a.local), a.column_map}; }

Grid transposed(Context& context, const Grid& grid) { return make_grid(context, transpose(context, grid.a)); }

}  // namespace cairn
