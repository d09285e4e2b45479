#include "parcsr/products/reshaping.hpp"

#include "parcsr/products/operations.hpp"
#include "parcsr/products/reshaping_kernels.hpp"

namespace cairn {

Selection select(Context& context, const Partition& all, const Array<Index>& labels, Index wanted) {
  const Index size = all.local_size();
  const Array<Index> flags(context, size + 1);
  launch(context, size, FlagLabel{labels, wanted, flags});
  Csr spread = Csr::with_lengths(context, 0, flags);
  spread.width = spread.nonzeros;
  const Array<Index> places(context, spread.width);
  launch(context, size, ListChosen{spread.view(), places});
  return {places, {all, Partition(context.ranks(), spread.width), spread, {}}};
}

JoinedCsr rows_of(Context& context, const JoinedCsr& matrix, const Selection& rows) {
  const Csr picked = compacted(context, pick_rows(context, matrix.local, rows.places));
  return {rows.chosen(), matrix.columns, picked, matrix.column_map};
}

JoinedCsr columns_of(Context& context, const JoinedCsr& matrix, const Selection& columns) {
  return multiply(context, matrix, columns.spread);
}

JoinedCsr identity_between(Context& context, const Partition& rows, const Partition& columns) {
  const Index size = rows.local_size();
  const Array<Index> offsets(context, size + 1);
  const Array<GlobalIndex> global(context, size);
  Csr identity = Csr::with_offsets(context, 0, size, offsets);
  launch(context, size + 1, ListIdentity{size, rows.first(), offsets, global, identity.values});
  const LocalColumns local = localize(context, columns, global);
  identity.columns = local.columns;
  identity.width = columns.local_size() + static_cast<Index>(local.column_map.size());
  return {rows, columns, identity, local.column_map};
}

JoinedCsr plus_diagonal(Context& context, const JoinedCsr& matrix, const Array<double>& diagonal) {
  const Csr& a = matrix.local;
  const Array<Index> lengths(context, a.rows + 1);
  launch(context, a.rows, CountWithDiagonal{a.view(), lengths});
  const Csr sum = Csr::with_lengths(context, a.width, lengths);
  launch(context, a.rows, CopyWithDiagonal{a.view(), diagonal, sum.view()}, {8});
  return {matrix.rows, matrix.columns, sum, matrix.column_map};
}

}  // namespace cairn
