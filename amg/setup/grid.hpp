// One level's square matrix, with what every step of setup asks about it. Every call is collective.
#pragma once

#include "amg/setup/grid_kernels.hpp"
#include "parcsr/exchange/halo.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

struct Grid {
  JoinedCsr a;  // a coarse one may be packed
  Halo halo;
  Array<double> diagonals;  // see RowFactsView for a grid without
  Array<double> sums, magnitudes;

  Index rows() const { return a.local.rows; }
  RowFactsView facts() const { return {diagonals, sums, magnitudes}; }
  // A copy, if it is.
  JoinedCsr plain(Context& context) const;
  // For a pass over the rows.
  Shape shape() const { return lanes_for(a.local.mean_length(), 8); }
};

Grid make_grid(Context& context, const JoinedCsr& a);
inline Grid without_facts(const Grid& grid) { return {grid.a, grid.halo, {}, {}, {}}; }
// Finds them anew if the grid has none.
Grid with_facts(Context& context, Grid grid);
// With room for the facts, which a kernel is to write.
Grid unstudied_grid(Context& context, const JoinedCsr& a);
// For a Galerkin product, whose diagonal it may correct. `fine_rows` is empty unless its points are points of `fine`.
// If they are not, its entries stay exact.
Grid make_coarse_grid(Context& context, const JoinedCsr& product, const Grid& fine, const Array<Index>& fine_rows,
                      CoarseEntries wanted = CoarseEntries::exact);
// The same for a product that is packed already, with what that has taken from each row's sum. It uses those up.
Grid make_coarse_grid(Context& context, const JoinedCsr& product, const Array<double>& losses, const Grid& fine,
                      const Array<Index>& fine_rows);

Grid transposed(Context& context, const Grid& grid);

}  // namespace cairn
