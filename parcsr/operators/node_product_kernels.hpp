// The product of a compact matrix whose rows come in threes. Where those have the same columns, they are read once.
#pragma once

#include "parcsr/products/operations_kernels.hpp"

namespace cairn {

constexpr int twin_rows = 3;

// Counts them too. Assembly that drops its zeros leaves some nodes with unlike rows.
struct FlagTwins {
  using Widths = Lanes<8, 32>;
  using Total = Index;
  CsrView a;
  std::uint8_t* are_twins;

  template <class Group>
  CAIRN_KERNEL Index operator()(Group lanes, Index node) const {
    const Range top = a.entries(twin_rows * node);
    const Index length = top.size();
    bool differ = a.entries(twin_rows * node + 1).size() != length || a.entries(twin_rows * node + 2).size() != length;
    for (const Index k : lanes.share(differ ? Range{0, 0} : top)) {
      differ |= ((a.columns[k] ^ a.columns[k + length]) | (a.columns[k] ^ a.columns[k + 2 * length])) != 0;
    }
    differ = lanes.any(differ);
    if (!lanes.leader()) return 0;
    return are_twins[node] = differ ? 0 : 1;
  }
};

// y = A (unit x), with the total (unit x) . y.
struct MultiplyNodesAndDot {
  using Widths = Lanes<8, 16, 32>;
  using Total = double;
  CsrView a;
  const std::uint8_t* are_twins;
  const float* x;
  double unit;
  double* y;

  struct Sums {
    double at[twin_rows] = {};

    CAIRN_ANYWHERE void merge(const Sums& other) {
      *this = {{at[0] + other.at[0], at[1] + other.at[1], at[2] + other.at[2]}};
    }
  };

  template <class Group>
  CAIRN_KERNEL double operator()(Group lanes, Index node) const {
    constexpr int batch = Group::concurrent ? 3 : 1;
    const Range top = a.entries(twin_rows * node);
    const bool twins = are_twins[node] != 0;
    Sums sums;
    CAIRN_UNROLL
    for (int line = 0; line < twin_rows; ++line) {
      if (!twins) sums.at[line] = partial_product(lanes, a, twin_rows * node + line, x);
    }
    for (const Index first : Range{top.first + lanes.rank(), twins ? top.last : top.first, batch * lanes.size()}) {
      Index columns[batch];
      Sums values[batch];
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        const Index k = first + b * lanes.size();
        columns[b] = k < top.last ? a.columns[k] : -1;
        if (k < top.last) values[b] = {{a.values[k], a.values[k + top.size()], a.values[k + 2 * top.size()]}};
      }
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) {
        const double operand = columns[b] < 0 ? 0 : x[columns[b]];
        sums.merge({{values[b].at[0] * operand, values[b].at[1] * operand, values[b].at[2] * operand}});
      }
    }
    sums = lanes.sum(sums);
    double dot = 0;
    CAIRN_UNROLL
    for (int line = 0; line < twin_rows; ++line) {
      if (lanes.rank() != line % lanes.size()) continue;
      const Index row = twin_rows * node + line;
      y[row] = unit * sums.at[line];
      dot += unit * x[row] * (unit * sums.at[line]);
    }
    return dot;
  }
};

}  // namespace cairn
