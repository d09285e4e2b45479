// The product of a compact matrix whose rows come in threes. Where those have the same columns, they are read once.
#pragma once

#include "device/loads.hpp"
#include "sparse/csr.hpp"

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

// y = A (unit x), with the total (unit x) . y. Nodes of unlike rows take the same path, or their warps would run both.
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
    const bool twins = are_twins[node] != 0;
    const Index* const offsets = a.starts + twin_rows * node;
    const Range rows[twin_rows] = {{offsets[0], offsets[1]}, {offsets[1], offsets[2]}, {offsets[2], offsets[3]}};
    const Index longest = larger(rows[0].size(), larger(rows[1].size(), rows[2].size()));
    Sums sums;
    CAIRN_NO_UNROLL
    for (const Index first : Range{lanes.rank(), longest, batch * lanes.size()}) {
      Step steps[batch];
      CAIRN_UNROLL
      for (int b = 0; b < batch; ++b) steps[b] = read(rows, first + b * lanes.size(), twins);
      send_loads();
      CAIRN_UNROLL
      for (const Step& step : steps) add(sums, step, twins);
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

 private:
  // One entry of each row. A column that is not read is -1.
  struct Step {
    Index columns[twin_rows];
    double values[twin_rows];
  };

  CAIRN_KERNEL Step read(const Range* rows, Index place, bool twins) const {
    Step step;
    CAIRN_UNROLL
    for (int line = 0; line < twin_rows; ++line) {
      const Index k = rows[line].first + place;
      step.columns[line] = k < rows[line].last && (line == 0 || !twins) ? a.columns[k] : -1;
      step.values[line] = k < rows[line].last ? a.values[k] : 0;
    }
    return step;
  }

  CAIRN_KERNEL void add(Sums& sums, const Step& step, bool twins) const {
    float operands[twin_rows];
    CAIRN_UNROLL
    for (int line = 0; line < twin_rows; ++line) operands[line] = step.columns[line] < 0 ? 0 : x[step.columns[line]];
    CAIRN_UNROLL
    for (int line = 0; line < twin_rows; ++line)
      sums.at[line] += step.values[line] * (twins ? operands[0] : operands[line]);
  }
};

}  // namespace cairn
