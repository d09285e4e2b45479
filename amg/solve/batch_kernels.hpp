// The kernels of cycle_kernels.hpp for several right-hand sides. Each decodes an entry of its matrix once for all.
#pragma once

#include "amg/solve/cycle_kernels.hpp"
#include "amg/solve/smoothers/block_diagonal.hpp"
#include "parcsr/columns.hpp"

namespace cairn {

// Collective. The sums of a_ij (x_j - centre) over a row.
template <class Group, class Real, class Content>
CAIRN_KERNEL Batch<Real> batch_product(Group lanes, const SlicedView<Real, Content>& matrix, Index row,
                                       const Interleaved<Real>& x, const Batch<Real>& centre = {}) {
  Batch<Real> sum;
  matrix.for_each_entry(lanes, row, [&](Index column, Real value) {
    const Batch<Real> other = x.load(column);
    sum = Batch<Real>::of([&](int k) { return sum[k] + value * (other[k] - centre[k]); });
  });
  return lanes.sum(sum);
}

template <class Real>
struct BatchSystem {
  LevelMatrixView<Real> a;
  Interleaved<Real> b, x;

  struct Row {
    Batch<Real> b, x, residual;
  };

  // Collective.
  template <class Group>
  CAIRN_KERNEL Row at(Group lanes, Index row) const {
    const Real sum = a.row_sums[row];
    const Batch<Real> own_b = b.load(row), own = x.load(row);
    const Batch<Real> product = batch_product(lanes, a.couplings, row, x, own);
    return {own_b, own, Batch<Real>::of([&](int k) { return own_b[k] - (sum * own[k] + product[k]); })};
  }
};

template <class Real>
struct BatchFirstSweep {
  PointStep<Real> step;
  Interleaved<Real> b, x;

  CAIRN_KERNEL void store(Index row, const Batch<Real>& values, Real factor) const {
    b.store(row, values);
    x.store(row, Batch<Real>::of([&](int k) { return factor * values[k]; }));
  }
};

template <class Real>
struct EnterBatch {
  Columns<const double> r;
  RowPlaces places;
  BatchFirstSweep<Real> first;

  CAIRN_KERNEL void operator()(Index row) const {
    const Batch<double> values = r.load(places[row]);
    first.store(row, Batch<Real>::of([&](int k) { return values[k]; }), first.step.factor(row));
  }
};

template <class Real>
struct BatchResidual {
  using Widths = SlicedWidths;
  BatchSystem<Real> system;
  Interleaved<Real> residual;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Batch<Real> values = system.at(lanes, row).residual;
    if (lanes.leader()) residual.store(row, values);
  }
};

template <class Real>
struct BatchRestrict {
  using Widths = SlicedWidths;
  SlicedView<Real, Weights> r;
  Interleaved<Real> residual;
  BatchFirstSweep<Real> first;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Real factor = first.step.factor(row);
    const Batch<Real> values = batch_product(lanes, r, row, residual);
    if (lanes.leader()) first.store(row, values, factor);
  }
};

template <class Real>
struct BatchProlong {
  using Widths = SlicedWidths;
  SlicedView<Real, Weights> p;
  Interleaved<Real> correction, x;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    Batch<Real> values = lanes.leader() ? x.load(row) : Batch<Real>{};
    values.merge(batch_product(lanes, p, row, correction));
    if (lanes.leader()) x.store(row, values);
  }
};

template <class Real>
struct BatchSweep {
  using Widths = SlicedWidths;
  BatchSystem<Real> system;
  PointStep<Real> step;
  Interleaved<Real> next;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Real factor = step.factor(row);
    const auto own = system.at(lanes, row);
    if (lanes.leader()) next.store(row, Batch<Real>::of([&](int k) { return own.x[k] + factor * own.residual[k]; }));
  }
};

// x += weight M residual.
template <class Real>
struct BatchBlockStep {
  BlockDiagonal<Real> m;
  Real weight;
  Interleaved<Real> residual, x;

  CAIRN_KERNEL void operator()(Index row) const {
    const Range columns = m.columns_of(row);
    Batch<Real> values = x.load(row);
    for (const Index column : columns) {
      const Real factor = weight * m.at(row, column - columns.first);
      const Batch<Real> other = residual.load(column);
      values = Batch<Real>::of([&](int k) { return values[k] + factor * other[k]; });
    }
    x.store(row, values);
  }
};

// Hands a row of the results to the caller. Floats stay in the cycle's scale, of which `unit` is the caller's.
template <class Result>
struct BatchExit {
  Columns<Result> z;
  double unit;
  RowPlaces places;

  // Returns the row's parts of r . z.
  template <class Real>
  CAIRN_KERNEL Batch<double> store(Index row, const Batch<Real>& b, const Batch<Real>& x) const {
    z.store(places[row], Batch<Result>::of([&](int k) { return std::is_same_v<Result, float> ? x[k] : unit * x[k]; }));
    return Batch<double>::of([&](int k) { return b[k] * (unit * x[k]); });
  }
};

template <class Real, class Result>
struct BatchLastSweep {
  using Widths = SlicedWidths;
  using Total = Batch<double>;
  BatchSystem<Real> system;
  PointStep<Real> step;
  BatchExit<Result> exit;

  template <class Group>
  CAIRN_KERNEL Total operator()(Group lanes, Index row) const {
    const Real factor = step.factor(row);
    const auto own = system.at(lanes, row);
    if (!lanes.leader()) return {};
    return exit.store(row, own.b, Batch<Real>::of([&](int k) { return own.x[k] + factor * own.residual[k]; }));
  }
};

template <class Real, class Result>
struct LeaveBatch {
  using Total = Batch<double>;
  Interleaved<Real> b, x;
  BatchExit<Result> exit;

  CAIRN_KERNEL Total operator()(Index row) const { return exit.store(row, b.load(row), x.load(row)); }
};

template <class From, class To>
struct ConvertColumn {
  const From* from;
  Count from_stride;
  To* to;
  Count to_stride;

  CAIRN_KERNEL void operator()(Index i) const { to[i * to_stride] = static_cast<To>(from[i * from_stride]); }
};

}  // namespace cairn
