// b - A x as if in twice the digits of a double, and then rounded.
#pragma once

#include <cfloat>

#include "device/numbers.hpp"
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

// Of a residual and its b, with each row divided by its magnitude. No scale of x is known, so they carry their own.
struct EquilibratedSquares {
  double residual = 0, b = 0;
  int exponent = -1022;

  CAIRN_KERNEL static EquilibratedSquares of(double residual, double b) {
    const int exponent = exponent_of(larger(fabs(residual), fabs(b)));
    residual *= power_of_two(-exponent);
    b *= power_of_two(-exponent);
    return {residual * residual, b * b, exponent};
  }
  // What brings the squares to a unit that is no smaller.
  CAIRN_ANYWHERE double factor_to(int other) const { return power_of_two(larger(2 * (exponent - other), -600)); }

  CAIRN_ANYWHERE void merge(const EquilibratedSquares& other) {
    const int common = larger(exponent, other.exponent);
    const double own = factor_to(common), others = other.factor_to(common);
    *this = {own * residual + others * other.residual, own * b + others * other.b, common};
  }
};

// Of each column's residual and |A| |x|.
template <int width>
struct ResidualSquares {
  double residual[width] = {}, terms[width] = {};
  EquilibratedSquares equilibrated[width];
  Largest<Index> row_length;

  CAIRN_ANYWHERE void merge(const ResidualSquares& other) {
    CAIRN_UNROLL_COLUMNS
    for (int k = 0; k < width; ++k) {
      residual[k] += other.residual[k];
      terms[k] += other.terms[k];
      equilibrated[k].merge(other.equilibrated[k]);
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
  double negligible;  // as in ResidualRequest

  template <class Group>
  CAIRN_KERNEL Total operator()(Group lanes, Index row) const {
    CompensatedSum sums[width];
    Total total;
    double magnitude = 0;
    const auto add = [&](const CsrView& block, const Columns<const double>& operands) {
      total.row_length.value += block.entries(row).size();
      for_each_entry(lanes, block, row, [&](Index column, double value) {
        magnitude += fabs(value);
        for_each_column([&](int k) { sums[k].add_product(value, operands.at[k][column]); });
      });
    };
    add(diag, x);
    if (ghosts.count > 0) add(offd, ghosts);
    magnitude = lanes.sum(magnitude);
    const double weight = magnitude < DBL_MIN ? 0 : 1 / magnitude;
    for_each_column([&](int k) {
      const CompensatedSum sum = lanes.sum(sums[k]);
      if (!lanes.leader()) return;
      const double own_b = b.at[k][row], difference = (own_b - sum.high) - sum.low;
      const double residual = scales[k] * difference, terms = scales[k] * sum.magnitudes;
      const double equilibrated = fabs(residual) <= 4 * DBL_EPSILON * terms ? 0 : weight * difference;
      r.at[k][row] = fabs(equilibrated) < negligible ? 0 : residual;
      total.equilibrated[k] = EquilibratedSquares::of(equilibrated, weight * own_b);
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

#ifdef CAIRN_TARGET_HOST
#include "parcsr/operators/host/residual.hpp"
#endif
