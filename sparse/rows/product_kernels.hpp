// y = alpha A x + beta y. A long row is cut into pieces, which are multiplied first, and its group adds their sums.
#pragma once

#include "sparse/rows/layout.hpp"

namespace cairn {

constexpr Index piece_length = 1024;

struct LongRows {
  Index above;                 // a row is long if it has more entries
  const Index* pieces_before;  // by row, with the total at the end
};

// This lane's part of a run times x. The loads of a batch go out together.
template <class Group, class Layout, class Value, class Number>
CAIRN_KERNEL Number run_product(Group lanes, const RowsView<Layout, Value>& a, Run run, const Number* x) {
  constexpr int batch = CAIRN_GPU_COMPILER || Group::concurrent ? (sizeof(Number) == 4 ? 8 : 4) : 1;
  Number sum{};
  CAIRN_NO_UNROLL
  for (Index first = lanes.rank(); first < run.length; first += batch * lanes.size()) {
    Index columns[batch];
    Value values[batch];
    Number operands[batch];
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) {
      const Index k = first + b * lanes.size();
      columns[b] = k < run.length ? a.columns[run[k]] : -1;
      values[b] = k < run.length ? a.values[run[k]] : Value{};
    }
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) operands[b] = columns[b] < 0 ? Number{} : x[columns[b]];
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) sum = sum + values[b] * operands[b];
  }
  return sum;
}

template <class Group, class Number>
CAIRN_KERNEL Number sum_over_lanes(Group lanes, Number part) {
  return lanes.reduce(part, [](Number a, Number b) { return a + b; });
}

template <class Layout>
struct CountRowPieces {
  using Total = Index;
  Layout layout;
  Index long_above;
  Index* pieces;

  CAIRN_KERNEL Index operator()(Index row) const {
    const Index length = layout.run(row).length;
    return pieces[row] = length > long_above ? divide_up(length, piece_length) : 0;
  }
};

template <class Layout, class Value, class Number>
struct MultiplyPieces {
  using Widths = Lanes<32>;
  RowsView<Layout, Value> a;
  Index rows;
  const Index* pieces_before;
  const Number* x;
  Number* piece_sums;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index piece) const {
    const Index row = first_not_below(pieces_before, {0, rows}, piece + 1) - 1;
    const Run whole = a.layout.run(row);
    const Index skipped = (piece - pieces_before[row]) * piece_length;
    const Run run{whole[skipped], smaller(whole.length - skipped, piece_length), whole.stride};
    const Number sum = sum_over_lanes(lanes, run_product(lanes, a, run, x));
    if (lanes.leader()) piece_sums[piece] = sum;
  }
};

template <class Layout, class Value, class Number>
struct MultiplyRuns {
  using Widths = typename Layout::Widths;
  RowsView<Layout, Value> a;
  LongRows long_rows;
  const Number* piece_sums;
  Number alpha;
  const Number* x;
  Number beta;
  Number* y;

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index row) const {
    const Run run = a.layout.run(row);
    Number sum{};
    if (run.length <= long_rows.above) {
      sum = run_product(lanes, a, run, x);
    } else {
      const Range pieces{long_rows.pieces_before[row], long_rows.pieces_before[row + 1]};
      for (const Index piece : lanes.share(pieces)) sum = sum + piece_sums[piece];
    }
    sum = alpha * sum_over_lanes(lanes, sum);
    if (lanes.leader()) y[row] = beta == Number{} ? sum : sum + beta * y[row];
  }
};

}  // namespace cairn
