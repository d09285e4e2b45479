#include "preconditioners/subspace/coarse_space.hpp"

#include "parcsr/products/operations.hpp"
#include "parcsr/products/reshaping.hpp"
#include "preconditioners/subspace/coarse_space_kernels.hpp"

namespace cairn {
namespace {

Array<double> column_sizes(Context& context, const Grid& fine, JoinedCsr r) {
  r.local = compacted(context, r.local);
  const Array<double> values = std::exchange(r.local.values, Array<double>(context, r.local.nonzeros));
  launch(context, r.local.nonzeros, SquareEach{values, r.local.values});
  Array<double> sizes(context, r.local.rows);
  multiply(context, split(context, r), fine.magnitudes, sizes);
  return sizes;
}

}  // namespace

CoarseSpace make_coarse_space(Context& context, const Grid& fine, const JoinedCsr& p, bool symmetric) {
  const Phase phase(context.timers(), "coarse spaces");
  CoarseSpace space{p, transpose(context, p), {}, {}};
  space.matrix = galerkin_product(context, space.r, fine.a, p, Provider::cairn, fine.magnitudes);
  Array<double> sizes = column_sizes(context, fine, space.r);
  const Array<Index> has_energy(context, sizes.size());
  const EnergyCensus census =
      reduce(context, space.r.local.rows, FlagEnergy{make_grid(context, space.matrix).diagonals, sizes, has_energy});

  if (context.ranks().any(census.without_energy > 0)) {
    const Selection kept = select(context, p.columns, has_energy, 1);
    space = {columns_of(context, p, kept), rows_of(context, space.r, kept),
             columns_of(context, rows_of(context, space.matrix, kept), kept), kept};
    sizes = pick(context, sizes, kept.places);
  }
  if (symmetric && context.ranks().any(census.cancelled > 0)) {
    const JoinedCsr& matrix = space.matrix;
    const JoinedCsr mirror = transpose(context, matrix);
    const Array<double> joined_sizes = Halo(context, matrix.columns, matrix.column_map).with_ghosts(context, sizes);
    launch(context, matrix.local.rows,
           RemoveRounding{matrix.local.view(), mirror.local.view(), numbering(matrix.columns, matrix.column_map),
                          numbering(mirror.columns, mirror.column_map), joined_sizes});
  }
  return space;
}

}  // namespace cairn
