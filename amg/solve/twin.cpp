#include "amg/solve/twin.hpp"

#include "amg/solve/twin_kernels.hpp"
#include "parcsr/products/operations.hpp"

namespace cairn {
namespace {

template <class Content>
JoinedCsr as_csr(Context& context, JoinedCsr outline, const StoredRows<Content>& stored) {
  const Index rows = outline.local.rows;
  const Array<Index> lengths(context, rows + 1);
  launch(context, rows, MeasureStoredRows<Content>{stored, lengths});
  outline.local = Csr::with_lengths(context, outline.local.width, lengths);
  launch(context, rows, UnpackStoredRows<Content>{stored, outline.local.view()});
  return outline;
}

JoinedCsr as_csr(Context& context, const LevelMatrix<double>& a) {
  return as_csr(context, a.outline, StoredRows<Couplings>{a.couplings.view(), a.row_sums});
}

template <class Real>
LevelMatrix<double> twin_of(Context& context, const LevelMatrix<Real>& a, bool transposed) {
  LevelMatrix<double> twin{a.outline, a.halo, a.couplings.for_doubles(), widened(context, a.row_sums), {}};
  if (transposed) {
    const Grid grid = make_grid(context, transpose(context, as_csr(context, twin)));
    twin.set_rows(context, grid, 1, false);
    twin.halo = {context, grid.halo, grid.a.local, grid.rows()};
    twin.couplings = {context, grid.a.local, {}};
  }
  twin.inverse_diagonal = widened(context, a.inverse_diagonal);
  return twin;
}

template <class Real>
Transfer<double> twin_of(Context& context, const Transfer<Real>& transfer, bool transposed) {
  Transfer<double> twin;
  twin.outline = transfer.outline;
  twin.halo = transfer.halo;
  twin.weights = transfer.weights.for_doubles();
  if (!transposed) return twin;
  const JoinedCsr weights = as_csr(context, twin.outline, StoredRows<Weights>{twin.weights.view(), nullptr});
  const JoinedCsr turned = transpose(context, weights);
  return {context, turned, Halo(context, turned), false};
}

}  // namespace

template <class Real>
Level<double> twin_of(Context& context, const Level<Real>& level, bool transposed) {
  Level<double> twin;
  twin.place = level.place;
  twin.rows = level.rows;
  twin.callers_rows = level.callers_rows;
  twin.global_rows = level.global_rows;
  if (level.direct) {
    const auto& [matrix, scale, kind] = level.solved;
    twin.set_direct(context, transposed ? transpose(context, matrix) : matrix, scale, kind);
    return twin;
  }
  twin.a = twin_of(context, level.a, transposed);
  twin.relaxer = level.relaxer->twin(
      {context, transposed, twin.a.inverse_diagonal, [&] { return as_csr(context, twin.a).local; }});
  twin.steps = transposed ? cairn::transposed(level.steps) : level.steps;
  if (level.has_transfers) {
    twin.has_transfers = true;
    twin.p = twin_of(context, transposed ? level.r : level.p, transposed);
    twin.r = twin_of(context, transposed ? level.p : level.r, transposed);
  }
  return twin;
}

template Level<double> twin_of(Context&, const Level<float>&, bool);
template Level<double> twin_of(Context&, const Level<double>&, bool);

}  // namespace cairn
