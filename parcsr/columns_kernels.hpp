// Kernels on several vectors at once.
#pragma once

#include "parcsr/columns.hpp"
#include "sparse/csr.hpp"

namespace cairn {

// Copies the listed rows, or the first ones if `places` is null.
template <class Vectors>
struct PackRows {
  Vectors from;
  const Index* places;
  Batch<typename Vectors::Number>* packed;

  CAIRN_KERNEL void operator()(Index k) const { packed[k] = from.load(places == nullptr ? k : places[k]); }
};

template <class Real>
struct UnpackRows {
  const Batch<Real>* packed;
  Interleaved<Real> to;
  Index first_row;

  CAIRN_KERNEL void operator()(Index k) const { to.store(first_row + k, packed[k]); }
};

// y = A (unit x) for each column.
template <class Real>
struct MultiplyColumns {
  using Widths = Lanes<1, 2, 4, 8, 32>;
  CsrView diag, offd;
  Columns<const Real> x;
  const Batch<Real>* ghosts;  // null if there are none
  double unit;
  Columns<double> y;

  template <class Group>
  CAIRN_KERNEL Batch<double> operator()(Group lanes, Index row) const {
    Batch<double> sum;
    const auto add = [&](double value, const Batch<Real>& operands) {
      sum = Batch<double>::of([&](int k) { return sum[k] + value * operands[k]; });
    };
    for_each_entry(lanes, diag, row, [&](Index column, double value) { add(unit * value, x.load(column)); });
    if (ghosts != nullptr) {
      CAIRN_NO_UNROLL
      for (const Index k : lanes.share(offd.entries(row))) add(unit * offd.values[k], ghosts[offd.columns[k]]);
    }
    sum = lanes.sum(sum);
    if (lanes.leader()) y.store(row, sum);
    return sum;
  }
};

// The same, with the totals (unit x) . y.
template <class Real>
struct MultiplyAndDotColumns {
  using Widths = typename MultiplyColumns<Real>::Widths;
  using Total = Batch<double>;
  MultiplyColumns<Real> product;

  template <class Group>
  CAIRN_KERNEL Total operator()(Group lanes, Index row) const {
    const Batch<double> y = product(lanes, row);
    if (!lanes.leader()) return {};
    const Batch<Real> x = product.x.load(row);
    return Total::of([&](int k) { return product.unit * x[k] * y[k]; });
  }
};

}  // namespace cairn
