// b - A x as if in twice the digits of a double, and then rounded.
#pragma once

#include "parcsr/columns.hpp"
#include "sparse/csr.hpp"

namespace cairn {

// A sum of products that keeps what rounding takes from each product and each addition.
struct CompensatedSum {
  double high = 0, low = 0;
  double magnitudes = 0;  // of the terms

  CAIRN_ANYWHERE void add_product(double a, double x) {
    // A compiler may fuse a plain a * x into the addition that follows, which would then round differently.
    const double product = fma(a, x, 0.0);
    merge({product, fma(a, x, -product), fabs(product)});
  }

  CAIRN_ANYWHERE void merge(const CompensatedSum& other) {
    const double sum = high + other.high, taken = sum - high;
    const double lost = (high - (sum - taken)) + (other.high - taken);
    *this = {sum, (low + other.low) + lost, magnitudes + other.magnitudes};
  }
};

// Of each column's residual and |A| |x|.
template <int width>
struct ResidualSquares {
  double residual[width] = {}, terms[width] = {};
  Largest<Index> row_length;

  CAIRN_ANYWHERE void merge(const ResidualSquares& other) {
    CAIRN_UNROLL_COLUMNS
    for (int k = 0; k < width; ++k) {
      residual[k] += other.residual[k];
      terms[k] += other.terms[k];
    }
    row_length.merge(other.row_length);
  }
};

// r = scale (b - A x) for at most `width` columns. b may be r.
template <int width>
struct FormResiduals {
  using Widths = Lanes<1, 2, 4, 8, 32>;
  using Total = ResidualSquares<width>;
  CsrView diag, offd;
  Columns<const double> b, x;
  Columns<const double> ghosts;  // none if there are none
  Batch<double> scales;
  Columns<double> r;

  template <class Group>
  CAIRN_KERNEL Total operator()(Group lanes, Index row) const {
    CompensatedSum sums[width];
    Total total;
    const auto add = [&](const CsrView& block, const Columns<const double>& operands) {
      total.row_length.value += block.entries(row).size();
      for_each_entry(lanes, block, row, [&](Index column, double value) {
        for_each_column([&](int k) { sums[k].add_product(value, operands.at[k][column]); });
      });
    };
    add(diag, x);
    if (ghosts.count > 0) add(offd, ghosts);
    for_each_column([&](int k) {
      const CompensatedSum sum = lanes.sum(sums[k]);
      if (!lanes.leader()) return;
      const double residual = scales[k] * ((b.at[k][row] - sum.high) - sum.low), terms = scales[k] * sum.magnitudes;
      r.at[k][row] = residual;
      total.residual[k] = residual * residual;
      total.terms[k] = terms * terms;
    });
    return total;
  }

  template <class Visit>
  CAIRN_KERNEL void for_each_column(const Visit& visit) const {
    CAIRN_UNROLL_COLUMNS
    for (int k = 0; k < width; ++k) {
      if (width == 1 || k < x.count) visit(k);
    }
  }
};

// v = b - v.
struct SubtractFrom {
  const double* b;
  double* v;

  CAIRN_KERNEL void operator()(Index i) const { v[i] = b[i] - v[i]; }
};

}  // namespace cairn
