#include "parcsr/products/operations.hpp"

#include "device/scan.hpp"
#include "parcsr/exchange/ghost_rows.hpp"
#include "parcsr/operators/matrix_operator.hpp"
#include "parcsr/products/operations_kernels.hpp"
#include "sparse/product/product.hpp"
#include "sparse/transpose.hpp"

namespace cairn {
namespace {

// That of the columns of `left`, which must be the rows of `right`.
Halo halo_between(Context& context, const JoinedCsr& left, const JoinedCsr& right) {
  if (left.columns.global_size() != right.rows.global_size()) {
    throw Error(Status::invalid_input, "the ", left.columns.global_size(),
                " columns of the left matrix do not match the ", right.rows.global_size(), " rows of the right one");
  }
  if (!(left.columns == right.rows)) {
    throw Error(Status::invalid_input,
                "the left matrix's columns and the right one's rows are dealt to ranks differently");
  }
  return {context, left.columns, left.column_map};
}

// The rows of `right` for all columns of `left`.
JoinedCsr rows_needed_by(Context& context, const JoinedCsr& left, const JoinedCsr& right) {
  return with_ghost_rows(context, right, halo_between(context, left, right));
}

// Takes rows with the columns of `right`.
JoinedCsr product_of(Context& context, const Partition& rows, const JoinedCsr& right, const Csr& local) {
  JoinedCsr product{rows, right.columns, local, right.column_map};
  drop_unused_ghosts(context, product);
  return product;
}

}  // namespace

JoinedCsr transpose(Context& context, const JoinedCsr& a) {
  return finish_transpose(context, a, transpose(context, a.local)).matrix;
}

Transposition finish_transpose(Context& context, const JoinedCsr& a, const Csr& local) {
  const Halo halo(context, a);
  if (halo.is_idle()) {
    const Csr owned = first_rows(local, halo.owned(), local.nonzeros);
    return {{a.columns, a.rows, owned, {}}, {owned, halo}};
  }

  // The rows that come from ghost columns are pieces of other ranks' rows.
  auto [arrived, column_map, entries_sent] =
      send_rows(context, halo.route().reversed(), {local, nullptr, halo.owned()}, local.mean_length(), a.rows, {});
  column_map.sent_ahead = {context, column_map};
  const RowPieces own{local, nullptr};
  const RowPieces others{arrived, halo.sent()};
  const Array<Index> offsets = zeros<Index>(context, local.rows + 1);
  launch(context, local.rows, CountPieces{own, offsets});
  launch(context, arrived.rows, CountPieces{others, offsets});
  const Index nonzeros = checked_index(Count{local.nonzeros} + arrived.nonzeros, "entries of a transpose");
  exclusive_scan(context, offsets, local.rows + 1);

  // The rows of ghost columns stay, behind the others. A row's own piece comes first, and is in order already.
  const Csr all = Csr::with_offsets(context, arrived.width, nonzeros, offsets, local.form);
  const Array<Index> cursors = clone(context, offsets.slice(0, local.rows));
  launch(context, local.rows, AppendPieces{own, cursors, all});
  const Csr share{
      local.rows, local.width, local.nonzeros, offsets.slice(0, local.rows), clone(context, cursors), all.columns,
      all.values, false,       all.form};
  launch(context, arrived.rows, AppendPieces{others, cursors, all});
  const Csr merged = first_rows(all, halo.owned(), nonzeros - entries_sent);
  sort_rows(context, {merged.rows, merged.width, arrived.nonzeros, share.ends, merged.ends, all.columns, all.values,
                      false, all.form});
  return {{a.columns, a.rows, merged, column_map}, {share, halo}};
}

JoinedCsr multiply(Context& context, const JoinedCsr& a, const JoinedCsr& b, Provider provider) {
  const JoinedCsr right = rows_needed_by(context, a, b);
  return product_of(context, a.rows, right, multiply(context, a.local, right.local, provider));
}

JoinedCsr multiply(Context& context, const JoinedCsr& a, const Halo& halo, const JoinedCsr& b) {
  const JoinedCsr right = with_ghost_rows(context, b, halo);
  return product_of(context, a.rows, right, multiply(context, a.local, right.local));
}

JoinedCsr multiply_truncated(Context& context, const JoinedCsr& a, const JoinedCsr& b, TruncationRule rule) {
  return multiply_truncated(context, a, halo_between(context, a, b), b, rule);
}

JoinedCsr multiply_truncated(Context& context, const JoinedCsr& a, const Halo& halo, const JoinedCsr& b,
                             TruncationRule rule) {
  const JoinedCsr right = with_ghost_rows(context, b, halo);
  const ColumnOrder order = column_order(context, right.columns, right.column_map);
  return product_of(context, a.rows, right, multiply_truncated(context, a.local, right.local, rule, order));
}

JoinedCsr galerkin_product(Context& context, const JoinedCsr& r, const JoinedCsr& a, const JoinedCsr& p,
                           Provider provider, const Array<double>& a_magnitudes) {
  const JoinedCsr middle = rows_needed_by(context, r, a);
  const JoinedCsr right = rows_needed_by(context, middle, p);
  return product_of(context, r.rows, right,
                    galerkin_product(context, r.local, middle.local, right.local, provider, a_magnitudes));
}

void multiply(Context& context, const ParCsr& a, const double* x, double* y, Provider provider) {
  MatrixOperator(context, a, provider).apply(x, y);
}

}  // namespace cairn
